# Model-written and model-labelled. test_constructions.py explains the keys.
position: galaxy_1
seat: Астра Милитарум
filled:
  en: "Fleet 1: loads army 1, flies to Vega"
  ru: "Флот 1: грузит армию 1, летит в Вегу"
  pl: "Flota 1: zabiera armię 1, leci do Wegi"
constructions:
  all:
    means: &both Fleet 1 to Vega. Fleet 2 to Vega
    en: Everyone to Vega
    ru: Все летят в Вегу
    pl: Cała flota leci do Wegi
  the rest:
    means: &apart Fleet 1 to Vega. Fleet 2 to Medusa
    en: Fleet 1 to Vega, the rest to Medusa
    ru: Первый флот в Вегу, остальные флоты в Медузу
    pl: Flota 1 do Wegi, reszta do Meduzy
  all but:
    means: &one Fleet 1 to Vega
    en: All but fleet 2 to Vega
    ru: Все, кроме второго флота, в Вегу
    pl: Wszystkie floty oprócz drugiej do Wegi
  the same:
    means: *both
    en: Fleet 1 to Vega. Same for fleet 2.
    ru: Флот 1 в Вегу. Флот 2 то же самое.
    pl: Flota 1 do Wegi. Flota 2 tak samo.
  too:
    means: Fleet 1 to Vega. Fleet 2 to Vega. Build a tank
    en: Fleet 1 to Vega, build a tank, fleet 2 to Vega too
    ru: Строю танк. Флот 1 в Вегу, второй тоже
    pl: Buduję czołg. Flota 1 do Wegi, flota 2 też
  there:
    means: *both
    en: Fleet 1 to Vega. Fleet 2 goes there too.
    ru: Флот 1 в Вегу, второй туда же
    pl: Flota 1 do Wegi, flota 2 leci tam
  following:
    means: *both
    en: Fleet 1 flies to Vega, fleet 2 follows it
    ru: Флот 1 в Вегу, флот 2 за ним
    pl: Flota 1 do Wegi, flota 2 za nią
  pronoun:
    means: &alliance Offer the Eldar an alliance
    en: The Eldar seem reasonable. I offer them an alliance.
    ru: Эльдары вроде адекватные. Предлагаю им союз.
    pl: Eldarzy są rozsądni. Proponuję im sojusz.
  edit:
    means: Fleet 1 to Vega. Fleet 2 to Medusa. Build a tank
    en: "Fleet 1 to Medusa, fleet 2 to Medusa. Build a tank\nEDIT:\nBuild a tank. Fleet 1 to Vega"
    ru: "Оба флота в Медузу. Строю танк\nUPD: флот 1 летит в Вегу"
    pl: "Flota 1 do Wegi, flota 2 do Meduzy. Buduję 2 czołgi\nEdit: buduję 1 czołg"
  not X but Y:
    means: *one
    en: Fleet 1 flies not to Medusa but to Vega
    ru: Флот 1 летит не в Медузу, а в Вегу
    pl: Flota 1 leci do Wegi, a nie do Meduzy
  second thought:
    means: Build a tank
    en: Build infantry. No wait, a tank.
    ru: Строю пехоту. Ой, то есть танк.
    pl: Buduję piechotę... a nie, jednak czołg.
  taken back:
    means: ask
    en: Fleet 1 to Vega. Scratch that.
    ru: Флот 1 в Вегу. Отставить.
    pl: Flota 1 do Wegi. Żartuję.
  later line:
    means: *one
    en: "Fleet 1: to Medusa\nFleet 2: to Medusa\nFleet 1: to Vega\nFleet 2: holds"
    ru: "Флот 1: в Медузу\nФлот 2: в Медузу\nФлот 1: в Вегу\nФлот 2 остаётся"
    pl: "Flota 1: do Meduzy\nFlota 2: do Meduzy\nFlota 1: do Wegi\nFlota 2 zostaje"
  denial:
    means: *one
    en: Fleet 1 to Vega, fleet 2 doesn't move. I am not building anything.
    ru: Флот 1 в Вегу, армию 1 не гружу, ничего не строю.
    pl: Armii 1 na razie nie zabieram. Flota 1 leci do Wegi.
  condition:
    means: Army 1 embarks on fleet 1. Fleet 1 to Medusa. Army 1 lands on Medusa IV
    en: Fleet 1 loads army 1 and flies to Medusa. If there is no blockade, army 1 lands on Medusa IV.
    ru: Флот 1 грузит армию 1, летит в Медузу, высадка на Медузу IV, если получится
    pl: Flota 1 zabiera armię 1, leci do Meduzy i wysadza ją na Meduzie IV, jeśli się da
  words to a rival:
    means: *one
    en: Fleet 1 to Vega. Astartes, send your fleet to Orion and attack the Orks.
    ru: Орки, уводите флот из Медузы! Флот 1 в Вегу.
    pl: Flota 1 do Wegi. Eldarzy, atakujcie Medusę!
  last turn:
    means: *one
    en: Last turn fleet 2 went to Cadia. Fleet 1 to Vega.
    ru: В прошлый ход флот 2 летел в Медузу. Флот 1 в Вегу.
    pl: W poprzedniej turze budowałem czołg. Flota 1 do Wegi.
  next turn:
    means: *one
    en: Fleet 1 to Vega, next turn I will land on Medusa IV
    ru: Флот 1 в Вегу, на следующем ходу строю танк
    pl: Flota 1 do Wegi, w następnej turze leci do Liry
  time of day:
    means: *one
    en: Fleet 1 to Vega. I'll be back online at 21:30
    ru: Флот 1 в Вегу. Пришёл домой в 05:06
    pl: Flota 1 do Wegi. Wróciłem z pracy o 05:06
  story:
    means: *one
    en: The admiral dreamed of Armageddon. Fleet 1 to Vega. Peace was never an option.
    ru: Адмирал приказал строить планы на Армагеддон. Флот 1 в Вегу.
    pl: Admirał poprawił czapkę. Flota 1 do Wegi. Śmierć Orkom!
  ceding:
    means: *apart
    en: Fleet 1 to Vega, fleet 2 to Medusa. I cede Cadia.
    ru: Флот 1 в Вегу, флот 2 в Медузу, Кадию отдаю.
    pl: Flota 1 do Wegi, flota 2 do Meduzy. Oddaję Cadię Orkom.
  a common enemy:
    means: *alliance
    en: I offer the Eldar an alliance to fight the Orks
    ru: Предлагаю Эльдарам союз против Орков и Механикус
    pl: Proponuję Eldarom sojusz przeciwko Orkom
  a treaty with all but:
    means: Offer a pact to the Eldar and the Astartes
    en: Offer a pact to everyone except the Orks and Mechanicus
    ru: Предлагаю пакт Эльдарам. Астартес то же самое.
    pl: Proponuję pakt wszystkim oprócz Orków i Mechanicus
  a build for a fleet:
    means: Build a frigate. Transfer 1 frigate from fleet 1 to fleet 2
    en: Build a frigate on Cadia Prime and add it to fleet 2
    ru: Строю фрегат и добавляю его во второй флот
    pl: Buduję fregatę. Dołączam ją do floty 2.
  slip:
    means: Build a tank. Fleet 1 to Vega
    en: biuld a tank, flet 1 to vgea
    ru: строю танчик, флто 1 в вгеу
    pl: bduuję czołg, flota 1 lcei do wgei
  terse:
    means: *apart
    en: f1 > vega / f2 > medusa
    ru: ф1 вега / ф2 медуза
    pl: f1 - Wega, f2 - Meduza
  broken line:
    means: *one
    en: "Fleet 1 flies to Vega and this time it does not\nload army 1"
    ru: "Флот 1 летит в\nВегу"
    pl: "Flota 1 leci do Wegi i w tej turze nie\nzabiera armii 1"
  left over:
    means: ask
    en: Build a tank and a titan
    ru: Флот 1 в Вегу, флот 2
    pl: Flota 1 do Wegi, czołg
  an order after talk of its force:
    means: Disband army 2. Fleet 2 to Vega
    en: Army 2 is useless, disband it. Fleet 2 has been idle. Send it to Vega.
    ru: Вторая армия мне не нужна, распускаю её. Второй флот засиделся. Отправляю его в Вегу.
    pl: Armia 2 jest bezużyteczna, rozwiązuję ją. Flota 2 stoi w Cadii, wysyłam ją do Wegi.
  a merged fleet:
    means: Merge fleet 2 into fleet 1. Fleet 1 to Vega
    en: Fleet 2 joins fleet 1 and they go to Vega
    ru: Второй флот вливаю в первый, объединённый флот идёт в Вегу
    pl: Flota 2 wchodzi w skład floty 1, całość leci do Wegi
  a new fleet:
    means: Split 1 frigate from fleet 1 into a new fleet. Fleet 3 to Vega
    en: Split the frigate off fleet 1 into a new fleet and send it to Vega
    ru: Выделяю фрегат из флота 1 в новый флот, он летит в Вегу
    pl: Wydzielam fregatę z floty 1, nowa flota leci do Wegi
  all units but:
    means: Build infantry, a tank and a frigate
    en: On Cadia Prime build one of every unit type except the cruiser
    ru: Строю всё, кроме крейсера
    pl: Buduję wszystko oprócz krążownika
  a build without its verb:
    means: Build a frigate. Fleet 1 to Vega
    en: Fleet 1 off to Vega. One frigate at the Cadia Prime shipyard
    ru: На верфи фрегат, первый флот в Вегу
    pl: Flota 1 do Wegi. Do tego fregata na Cadia Prime
  a nickname:
    means: Build infantry and a cruiser
    en: Crank out some infantry and a cruisy
    ru: Клепаю пехтуру и крейсак
    pl: Klepię piechurów i krążownik
  a word struck out:
    means: Build a tank on Cadia Prime. Fleet 2 to Vega
    en: "Build a tank on Cadia Prime, fleet 2 to Medusa\nEDIT: scratch Medusa, make that Vega"
    ru: "Строю на Кадии Прайм пехоту, второй флот на Вегу\nUPD: тьфу, не пехоту, а танк"
    pl: "Buduję piechotę, flota 2 do Wegi\nEDIT: zamiast piechoty czołg"
  a reason:
    means: *one
    en: Fleet 1 heads to Vega to keep an eye on the Astartes
    ru: Флот 1 в Вегу, чтобы не пустить туда Орков
    pl: Flota 1 do Wegi, bo Orkowie atakują Meduzę
  what others did:
    means: *one
    en: The Eldar offered the Orks a pact. Fleet 1 to Vega.
    ru: Эльдары предложили Оркам пакт. Флот 1 в Вегу.
    pl: Eldarzy proponują Orkom pakt. Flota 1 do Wegi.
  an order thought better of:
    means: *one
    en: Fleet 1 to Vega. No point sending fleet 2 to Medusa. Wish I could build a cruiser.
    ru: Флот 1 в Вегу. Нет смысла гнать флот 2 в Медузу.
    pl: Flota 1 do Wegi. Nie ma sensu wysyłać floty 2 do Meduzy.
  a doubt:
    means: ask
    en: Fleet 1 to Vega. Fleet 2 would go to Medusa
    ru: Флот 1 в Вегу. Потом, может, построю крейсер.
    pl: Flota 1 do Wegi. Flota 2 poleciałaby do Meduzy
  an opening:
    means: *one
    en: "First of all, sorry. Quick one from the pub: fleet 1 over to Vega"
    ru: Во-первых, всем привет. Во-вторых, флот 1 в Вегу.
    pl: Po pierwsze przepraszam, po drugie flota 1 do Wegi.
  whereabouts:
    means: Fleet 1 to Vega. Build a tank
    en: Fleet 1 is at Cadia, I send it to Vega. Tank on Cadia Prime.
    ru: Флот 1 сейчас стоит в Кадии, веду его в Вегу. Танк на Кадии Прайм.
    pl: Flota 1 jest w Cadii, przesuwam ją do Wegi. Czołg na Cadia Prime.
  a route in two halves:
    means: *one
    en: "Fleet 1: Cadia > Vega"
    ru: Первый флот покидает Кадию и берёт курс на Вегу
    pl: Flota pierwsza opuszcza Cadię i kieruje się na Wegę
  a count before the next force:
    means: Build a tank. Fleet 2 to Vega
    en: Build tank x1, 2nd fleet to Vega
    ru: Строю танк х1, второй флот в Вегу
    pl: Buduję czołg x1, druga flota do Wegi
  a polite request:
    means: Build a tank. Fleet 1 to Vega
    en: Could you build a tank on Cadia Prime? Fleet 1 to Vega.
    ru: Можешь построить танк на Кадии Прайм? Флот 1 в Вегу
    pl: Czy możesz zbudować czołg? Flota 1 do Wegi
  a request to a rival:
    means: *one
    en: Fleet 1 to Vega. Could you fly to Medusa, Eldar?
    ru: Флот 1 в Вегу. Эльдары, можете лететь в Медузу?
    pl: Flota 1 do Wegi. Eldarzy, czy możesz lecieć do Meduzy?
  next turn at the end:
    means: *one
    en: Fleet 1 to Vega. Fleet 2 will go to Medusa next turn.
    ru: Флот 1 в Вегу. Флот 2 полетит в Медузу в следующем ходу.
    pl: Flota 1 do Wegi. Flota 2 poleci do Meduzy w następnej turze.
  a neighbouring key in a short name:
    means: *one
    en: Fleet 1 to Vrga
    ru: Флот 1 в Вкгу
    pl: Flota 1 do Wrgi
  a treaty with a nickname:
    means: ask
    en: Fleet 1 to Vega. Chuck a NAP at the admech.
    ru: Флот 1 в Вегу. Ушастым закидываю союз.
    pl: Flota 1 do Wegi. Trybikom podrzucam pakt.
  a unit with an unknown verb:
    means: ask
    en: Bodge a tank and send fleet 1 to Vega
    ru: Флот 1 в Вегу. Танк бахаю.
    pl: Flota 1 do Wegi. Sklecam czołg.
  one planet for a list:
    means: Build a tank. Build infantry
    en: Build a tank and infantry, all on Cadia Prime
    ru: танк и пехота, оба на Кадии Прайм
    pl: czołg i piechota, oba na Cadia Prime
  one treaty for two factions:
    means: Offer an alliance to Eldar. Offer an alliance to Mechanicus
    en: Alliance offer to the Eldar, and one to the Mechanicus as well.
    ru: Эльдары и Механикус, предлагаю вам союз
    pl: Proponuję sojusz Eldarom, Mechanicus również
  an army left on a planet:
    means: Army 1 embarks on fleet 1. Fleet 1 to Medusa. Army 1 lands on Medusa IV
    en: Fleet 1 scoops up army 1, goes to Medusa and sets it down on Medusa IV
    ru: Флот 1 берёт армию 1, летит в Медузу и оставляет её на Медузе IV
    pl: Flota 1 podejmuje armię 1, leci do Meduzy i zostawia ją na Meduzie IV
  words that take no move back:
    means: *one
    en: Fleet 1 to Vega. Fleet 1 stays away from Medusa. Fleet 2 stands down.
    ru: Флот 1 в Вегу. Фрегат остаётся во флоте 1.
    pl: Flota 1 do Wegi. Fregata zostaje we flocie 1.
  every piece but one:
    means: "Fleet 2 to Vega"
    en: "Every fleet but fleet 1 goes to Vega"
    ru: "Каждый флот кроме флота 1 в Вегу"
    pl: "Każda flota oprócz floty 1 do Wegi"
  an exception between commas:
    means: "Fleet 2 to Vega"
    en: "Every fleet, save fleet 1, goes to Vega"
    ru: "Каждый флот, за вычетом флота 1, в Вегу"
    pl: "Każda flota, bez floty 1, do Wegi"
  an exception after the order:
    means: "Fleet 2 to Vega"
    en: "Every fleet goes to Vega, but fleet 1"
    ru: "Каждый флот в Вегу, только не флота 1"
    pl: "Każda flota do Wegi, ale nie floty 1"
  an unknown word between all and a piece:
    means: "ask"
    en: "Every fleet, omitting fleet 1, goes to Vega"
    ru: "Каждый флот в Вегу, опричь флота 1"
    pl: "Każda flota do Wegi, wyłączając floty 1"
  a second place under a condition:
    means: "ask"
    en: "Fleet 1 to Vega. If it is blocked, Medusa"
    ru: "Флот 1 в Вегу. Если там занято, в Медузу"
    pl: "Flota 1 do Wegi. Gdyby była zajęta, to do Meduzy"
  is to:
    means: "Fleet 1 to Vega"
    en: "Fleet 1 is to make for Vega"
    ru: "Флоту 1 лететь в Вегу"
    pl: "Flota 1 ma lecieć do Wegi"
  a build in the passive:
    means: Build a tank on Cadia Prime
    en: A tank is to be built on Cadia Prime
    ru: На Кадии Прайм строится танк
    pl: Na Cadia Prime buduje się czołg
