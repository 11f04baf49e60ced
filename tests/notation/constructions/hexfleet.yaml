# Model-written and model-labelled. test_constructions.py explains the keys.
position: hex_en
seat: Tom
filled:
  en: "Valiant: move to 05:07; attack ___"
  ru: "Valiant: перелёт на 05:07; атака → ___"
  pl: "Valiant: przelot na 05:07; atak → ___"
constructions:
  all:
    means: "Valiant, Kestrel, Osprey: attack Marauder"
    en: Everyone fires at Marauder
    ru: Все в атаку на Marauder
    pl: Wszyscy strzelają w Maraudera
  the rest:
    means: "Valiant: forward 3. Kestrel, Osprey: forward 1"
    en: Valiant forward 3, the rest forward 1
    ru: Valiant вперёд 3, остальные вперёд 1
    pl: Valiant 3 do przodu, reszta 1 do przodu
  all but:
    means: "Valiant, Osprey: forward 2"
    en: All but Kestrel forward 2
    ru: Все, кроме Kestrel, вперёд на 2
    pl: Wszyscy 2 do przodu oprócz Kestrela
  the same:
    means: "Valiant, Kestrel: forward 2, attack Marauder"
    en: Valiant ahead 2, fire at Marauder. Same for Kestrel.
    ru: Valiant вперёд 2, огонь по Marauder. Kestrel то же самое.
    pl: Valiant 2 do przodu, ogień w Maraudera. Kestrel tak samo.
  too:
    means: "Valiant, Kestrel: forward 2"
    en: Valiant ahead 2, Kestrel too
    ru: Valiant вперёд 2, Kestrel тоже
    pl: Valiant 2 do przodu, Kestrel też
  there:
    means: "Valiant, Kestrel: move to 06:07"
    en: Valiant to 06:07. Kestrel goes there too.
    ru: Valiant на 06:07, Kestrel летит туда же
    pl: Valiant na 06:07, Kestrel leci tam
  pronoun:
    means: "Valiant: torpedoes at Marauder"
    en: Marauder is getting cheeky. Valiant fires torpedoes at her.
    ru: Marauder совсем обнаглел. Valiant бьёт его торпедами.
    pl: Marauder sam się prosi. Valiant wali w niego torpedami.
  edit:
    means: "Valiant: forward 1, attack Marauder"
    en: "Valiant: forward 2, fire at Marauder. EDIT: forward 1"
    ru: "Valiant: вперёд 2, огонь по Marauder\nUPD: вперёд 1"
    pl: "Valiant: 2 do przodu, ogień w Maraudera\nEdit: 1 do przodu"
  not X but Y:
    means: "Valiant: move to 05:07"
    en: Valiant flies not to 05:08 but to 05:07
    ru: Valiant летит не на 05:08, а на 05:07
    pl: Valiant leci na 05:07, a nie na 05:08
  second thought:
    means: "Valiant: forward 2, attack Black Swan"
    en: Valiant forward 2, fire at Marauder. No wait, Black Swan.
    ru: Valiant вперёд 2, огонь по Marauder. Ой, то есть по Black Swan.
    pl: Valiant 2 do przodu, atakuje Maraudera... a nie, jednak Black Swan.
  taken back:
    means: ask
    en: Valiant forward 2, fire at Marauder. Scratch that, bad idea.
    ru: Valiant вперёд 2, огонь по Marauder. Отставить.
    pl: Valiant 2 do przodu, ogień w Maraudera. Żartuję.
  later line:
    means: "Valiant: forward 1. Kestrel: forward 3"
    en: "Valiant: forward 2\nKestrel: forward 3\nValiant: forward 1"
    ru: "Valiant: вперёд 2\nKestrel: вперёд 3\nValiant: вперёд 1"
    pl: "Valiant: 2 do przodu\nKestrel: 3 do przodu\nValiant: 1 do przodu"
  denial:
    means: "Valiant: attack Marauder"
    en: Valiant does not shoot at Black Swan, we have a truce. Fire at Marauder.
    ru: Valiant по Black Swan не стреляет, у нас перемирие. Огонь по Marauder.
    pl: Valiant nie strzela do Black Swan, mamy rozejm. Ogień w Maraudera.
  condition:
    means: "Valiant: forward 1, torpedoes at Marauder"
    en: Valiant forward 1. If Marauder is in range, torpedoes at her.
    ru: Valiant вперёд 1, торпеды по Marauder, если достану
    pl: Valiant 1 do przodu. Jeśli Marauder będzie w zasięgu - torpedy w niego.
  words to a rival:
    means: "Valiant: forward 1"
    en: Valiant forward 1. @Rick attack Marauder please!
    ru: Valiant вперёд 1. Rick, атакуй Marauder!
    pl: Valiant 1 do przodu. Rick, strzelaj w Maraudera!
  last turn:
    means: "Valiant: forward 1"
    en: Last turn Kestrel fired at Marauder. Valiant forward 1.
    ru: В прошлый ход Kestrel стрелял по Marauder. Valiant вперёд 1.
    pl: W poprzedniej turze Kestrel strzelał do Maraudera. Valiant 1 do przodu.
  next turn:
    means: "Valiant: forward 1"
    en: Valiant forward 1, next turn I will attack Marauder
    ru: Valiant вперёд 1, на следующем ходу атакую Marauder
    pl: Valiant 1 do przodu, w następnej turze atakuję Maraudera
  time of day:
    means: "Valiant: attack Marauder"
    en: Valiant attacks Marauder. Sorry, I only got home at 05:06
    ru: Valiant атакует Marauder. Пришёл домой в 05:06
    pl: Valiant atakuje Maraudera. Wróciłem z pracy o 05:06
  story:
    means: "Valiant: forward 1"
    en: The bridge shook as the first salvo hit. Valiant forward 1. Good game, 3 turns and nobody is dead!
    ru: Капитан поклялся, что сегодня никто не отступит. Valiant вперёд 1.
    pl: Komandor poprawił czapkę. Valiant 1 do przodu. Śmierć przed odwrotem!
  slip:
    means: "Valiant: move to 05:07, attack Marauder"
    en: Valiant mvoe to 05:07, fier at Marauder
    ru: Valiant лчеу на 05:07, оогнь по Marauder
    pl: Valiant lcei na 05:07, oigeń w Maraudera
  terse:
    means: "Valiant: forward 2, turn left 60, forward 1"
    en: "Valiant: 2 / L60 / 1"
    ru: "Valiant: 2 / л60 / 1"
    pl: "Valiant: 2 / lewo 60 / 1"
  broken line:
    means: "Valiant: move to 05:07"
    en: "Valiant flies to 05:07 and then it does not\nattack Marauder this turn"
    ru: "Valiant летит на 05:07 и в этом ходу не\nатакует Marauder"
    pl: "Valiant leci na 05:07 i w tej turze nie\natakuje Maraudera"
  left over:
    means: ask
    en: Valiant forward 2, Marauder
    ru: Valiant вперёд 2, Kestrel за ним
    pl: Valiant 2 do przodu, torpedy
  put off:
    means: "Valiant: forward 2"
    en: "Valiant ahead 2. I attack Marauder next turn."
    ru: "Valiant вперёд 2. Завтра отступаю."
    pl: "Valiant 2 do przodu. Jutro się wycofuję."
  a wish:
    means: "Valiant: forward 2"
    en: "Valiant ahead 2. I could attack Marauder."
    ru: "Valiant вперёд 2. Стрелял бы по Marauder, да боюсь."
    pl: "Valiant 2 do przodu. Strzeliłbym w Maraudera."
  a pronoun for a piece in talk:
    means: "Valiant: forward 2. Kestrel: withdraw"
    en: "Valiant ahead 2. Kestrel is in a bad way. She withdraws."
    ru: "Valiant вперёд 2. Kestrel был совсем плох. Он отступает."
    pl: "Valiant 2 do przodu. Kestrel jest w kiepskim stanie. Ona się wycofuje."
  a denial with too:
    means: "Osprey: attack Marauder. Valiant, Kestrel: hold fire"
    en: "All attack Marauder. Valiant doesn't fire. Kestrel neither."
    ru: "Все бьют по Marauder. Valiant не стреляет. Kestrel тоже нет."
    pl: "Wszyscy strzelają w Maraudera. Valiant nie strzela. Kestrel też nie."
  a condition on the rest:
    means: "Valiant: forward 2. Kestrel, Osprey: attack Marauder"
    en: "Valiant ahead 2, the rest, if in range, fire at Marauder"
    ru: "Valiant вперёд 2, остальные, если достают, бьют по Marauder"
    pl: "Valiant 2 do przodu, reszta strzela w Maraudera, jeśli ma zasięg"
  an exception first:
    means: "Valiant, Osprey: forward 2"
    en: "Apart from Kestrel everyone goes forward 2"
    ru: "Кроме Kestrel, все вперёд на 2"
    pl: "Poza Kestrelem wszyscy 2 do przodu"
  a class:
    means: "Kestrel, Osprey: forward 3. Valiant: hold"
    en: "Both frigates forward 3, the cruiser holds"
    ru: "Оба фрегата вперёд на 3, крейсер стоит"
    pl: "Obie fregaty 3 do przodu, krążownik stoi"
  a borrowed verb:
    means: "Valiant: attack Marauder. Kestrel: attack Black Swan"
    en: "Valiant fires at Marauder, Kestrel at Black Swan"
    ru: "Valiant бьёт по Marauder, Kestrel - по Black Swan"
    pl: "Valiant strzela w Maraudera, a Kestrel w Black Swan"
  an edit of one weapon:
    means: "Valiant: phasers at Marauder; torpedoes at Black Swan"
    en: "Valiant: phasers and torpedoes at Marauder. EDIT: torpedoes at Black Swan"
    ru: "Valiant: фазеры и торпеды по Marauder. UPD: торпеды по Black Swan"
    pl: "Valiant: fazery i torpedy w Maraudera. Edit: torpedy w Black Swan"
  an edit with talk in it:
    means: "Valiant: forward 2, attack Black Swan"
    en: "Valiant ahead 2, fire at Marauder. EDIT: Black Swan, obviously. Same move."
    ru: "Valiant вперёд 2, огонь по Marauder. UPD: по Black Swan конечно же, остальное без изменений"
    pl: "Valiant 2 do przodu, ogień w Maraudera. Edit: pomyłka, chodziło o Black Swan"
  an unknown verb:
    means: "ask"
    en: "Valiant ahead 2, cloaking"
    ru: "Valiant вперёд 2, маскируюсь"
    pl: "Valiant 2 do przodu, maskuję się"
  an unknown word before a name:
    means: "ask"
    en: "Valiant ahead 2 to cover Kestrel and fire at Marauder"
    ru: "Valiant вперёд 2 прикрывая Kestrel и бьёт по Marauder"
    pl: "Valiant 2 do przodu wspierając Kestrela i strzela w Maraudera"
  an edit after a withdrawal:
    means: "ask"
    en: "Valiant withdraws. EDIT: ahead 2"
    ru: "Valiant отступает. UPD: вперёд 2"
    pl: "Valiant się wycofuje. Edit: 2 do przodu"
  an edit that takes one kind of weapon from an attack:
    means: "Valiant: phasers at Marauder; torpedoes at Black Swan"
    en: "Valiant attacks Marauder. EDIT: torpedoes at Black Swan"
    ru: "Valiant атакует Marauder. UPD: торпеды по Black Swan"
    pl: "Valiant atakuje Maraudera. Edit: torpedy w Black Swan"
  an edit that leaves one kind of weapon:
    means: "Valiant: phasers at Marauder"
    en: "Valiant attacks Marauder. EDIT: phasers only"
    ru: "Valiant атакует Marauder. UPD: только фазеры"
    pl: "Valiant atakuje Maraudera. Edit: tylko fazery"
  an edit that leaves no weapon:
    means: "ask"
    en: "Valiant torpedoes at Marauder. EDIT: phasers only"
    ru: "Valiant атакует Marauder без торпед. UPD: фазеры по Black Swan"
    pl: "Valiant torpedy w Maraudera. Edit: tylko fazery"
  one target for two ships:
    means: "Valiant: torpedoes at Marauder. Kestrel: phasers at Marauder"
    en: "Marauder gets torpedoes from Valiant and phasers from Kestrel"
    ru: "По Marauder торпеды с Valiant и фазеры с Kestrel"
    pl: "Marauder dostaje torpedy od Valianta i fazery od Kestrela"
  all without one:
    means: "Valiant, Osprey: forward 1, attack Marauder"
    en: "The whole squadron without Kestrel flies 1 forward and attacks Marauder"
    ru: "Вся эскадра без Kestrel летит 1 вперёд и атакует Marauder"
    pl: "Cała eskadra bez Kestrela leci 1 do przodu i atakuje Maraudera"
  as far:
    means: "Valiant, Kestrel: forward 2"
    en: "Valiant forward 2, Kestrel just as far"
    ru: "Valiant вперёд 2, Kestrel на столько же"
    pl: "Valiant 2 pola naprzód, Kestrel tyle samo"
  one more hex:
    means: "Valiant: forward 1, turn 60 to port, forward 1"
    en: "Valiant one forward, 60 to port, another hex"
    ru: "Valiant гекс прямо, влево на 60, ещё гекс"
    pl: "Valiant pole naprzód, 60 w lewo, jeszcze pole"
  a bare again:
    means: "ask"
    en: "Valiant turn left, and again"
    ru: "Valiant поворот влево, ещё раз"
    pl: "Valiant zwrot w lewo, jeszcze raz"
  an unknown word between two distances:
    means: "ask"
    en: "Valiant forward 2, erm, forward 1"
    ru: "Valiant вперёд 2, блин, вперёд 1"
    pl: "Valiant 2 naprzód, kurczę, 1 naprzód"
  a count of something else:
    means: "ask"
    en: "Valiant shields 12, three of them actually"
    ru: "Valiant щиты 12, их трое всё-таки"
    pl: "Valiant osłony 12, ich trzech jednak"
  all weapons but one kind:
    means: "Valiant: phasers at Marauder"
    en: "Valiant fires everything but torpedoes at Marauder"
    ru: "Valiant бьёт всем кроме торпед по Marauder"
    pl: "Valiant strzela wszystkim oprócz torped w Maraudera"
  every piece but one:
    means: "Valiant, Osprey: forward 2"
    en: "Every ship but Kestrel forward 2"
    ru: "Каждый корабль кроме Kestrel вперёд 2"
    pl: "Każdy okręt oprócz Kestrela naprzód 2"
  an exception between commas:
    means: "Valiant, Osprey: forward 2"
    en: "Every ship, save Kestrel, forward 2"
    ru: "Каждый корабль, за вычетом Kestrel, вперёд 2"
    pl: "Każdy okręt, bez Kestrela, naprzód 2"
  an exception after the order:
    means: "Valiant, Osprey: forward 2"
    en: "Every ship forward 2, but Kestrel"
    ru: "Каждый корабль вперёд 2, только не Kestrel"
    pl: "Każdy okręt naprzód 2, ale nie Kestrela"
  an unknown word between all and a piece:
    means: "ask"
    en: "Every ship, omitting Kestrel, forward 2"
    ru: "Каждый корабль вперёд 2, опричь Kestrel"
    pl: "Każdy okręt naprzód 2, wyłączając Kestrela"
  a fallback, which the rules lack:
    means: "ask"
    en: "Valiant attack Marauder. If it was destroyed, then Black Swan"
    ru: "Valiant атакует Marauder. Если он был уничтожен, то по Black Swan"
    pl: "Valiant atakuje Maraudera. Gdyby był już zniszczony, to w Black Swan"
  an exception with orders of its own:
    means: "Valiant, Osprey: forward 2, attack Marauder. Kestrel: forward 1, attack Black Swan"
    en: "All ships forward 2 and attack Marauder, except Kestrel, which goes forward 1 and attacks Black Swan"
    ru: "Все вперёд 2 и атакуют Marauder, кроме Kestrel, который идёт вперёд 1 и атакует Black Swan"
    pl: "Wszyscy naprzód 2 i atakują Maraudera, oprócz Kestrela, który leci naprzód 1 i atakuje Black Swan"
  a target named before the shot:
    means: "Valiant: forward 1, phasers at Marauder"
    en: "Valiant targets Marauder. Forward 1 and fire phasers at her"
    ru: "Valiant: беру на прицел Marauder. Вперёд 1, бью по нему фазерами"
    pl: "Valiant: biorę na cel Maraudera. Naprzód 1 i strzelam do niego z fazerów"
  a bare attack and then its weapons:
    means: "ask"
    en: "Valiant engage Marauder. Forward 1 and fire phasers at her"
    ru: "Valiant атакует Marauder. Вперёд 1, бью по нему фазерами"
    pl: "Valiant atakuje Maraudera. Naprzód 1 i strzelam do niego z fazerów"
  destination:
    means: "Valiant to 05:07"
    en: "Valiant: destination 05:07"
    ru: "Valiant: пункт назначения 05:07"
    pl: "Valiant: punkt docelowy 05:07"
