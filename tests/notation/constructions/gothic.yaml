# Model-written and model-labelled. test_constructions.py explains the keys.
position: gothic_close
seat: Imperium
filled:
  en: "Agrippa: forward 15 mm; lances at Unclean"
  ru: "Agrippa: вперёд 15 мм; излучатели по Unclean"
  pl: "Agrippa: naprzód 15 mm; lance w Unclean"
constructions:
  all:
    means: "Agrippa, Hammer, Warden, Cobra-1: attack Unclean"
    en: Everyone fires at Unclean
    ru: Все в атаку на Unclean
    pl: Wszyscy strzelają w Uncleana
  the rest:
    means: "Agrippa: forward 20. Hammer, Warden, Cobra-1: forward 10"
    en: Agrippa forward 20, the rest forward 10
    ru: Agrippa вперёд 20, остальные вперёд 10
    pl: Agrippa 20 do przodu, reszta 10 do przodu
  all but:
    means: "Agrippa, Warden, Cobra-1: forward 15"
    en: All but Hammer forward 15
    ru: Все, кроме Hammer, вперёд на 15
    pl: Wszyscy 15 do przodu oprócz Hammera
  the same:
    means: "Agrippa, Hammer: forward 15, attack Unclean"
    en: Agrippa ahead 15, fire at Unclean. Same for Hammer.
    ru: Agrippa вперёд 15, огонь по Unclean. Hammer то же самое.
    pl: Agrippa 15 do przodu, ogień w Uncleana. Hammer tak samo.
  too:
    means: "Agrippa, Hammer: forward 15"
    en: Agrippa ahead 15, Hammer too
    ru: Agrippa вперёд 15, Hammer тоже
    pl: Agrippa 15 do przodu, Hammer też
  pronoun:
    means: "Agrippa: torpedoes at Unclean"
    en: Unclean is getting cheeky. Agrippa fires torpedoes at her.
    ru: Unclean совсем обнаглел. Agrippa бьёт его торпедами.
    pl: Unclean sam się prosi. Agrippa wali w niego torpedami.
  edit:
    means: "Agrippa: forward 10, attack Unclean"
    en: "Agrippa: forward 15, fire at Unclean. EDIT: forward 10"
    ru: "Agrippa: вперёд 15, огонь по Unclean\nUPD: вперёд 10"
    pl: "Agrippa: 15 do przodu, ogień w Uncleana\nEdit: 10 do przodu"
  not X but Y:
    means: "Agrippa: forward 15"
    en: Agrippa flies not 20 but 15
    ru: Agrippa летит не 20, а 15
    pl: Agrippa leci 15, a nie 20
  second thought:
    means: "Agrippa: forward 15, attack Deathbane"
    en: Agrippa forward 15, fire at Unclean. No wait, Deathbane.
    ru: Agrippa вперёд 15, огонь по Unclean. Ой, то есть по Deathbane.
    pl: Agrippa 15 do przodu, atakuje Uncleana... a nie, jednak Deathbane.
  taken back:
    means: ask
    en: Agrippa forward 15, fire at Unclean. Scratch that, bad idea.
    ru: Agrippa вперёд 15, огонь по Unclean. Отставить.
    pl: Agrippa 15 do przodu, ogień w Uncleana. Żartuję.
  later line:
    means: "Agrippa: forward 10. Hammer: forward 20"
    en: "Agrippa: forward 15\nHammer: forward 20\nAgrippa: forward 10"
    ru: "Agrippa: вперёд 15\nHammer: вперёд 20\nAgrippa: вперёд 10"
    pl: "Agrippa: 15 do przodu\nHammer: 20 do przodu\nAgrippa: 10 do przodu"
  denial:
    means: "Agrippa: attack Unclean"
    en: Agrippa does not shoot at Deathbane, we have a truce. Fire at Unclean.
    ru: Agrippa по Deathbane не стреляет, у нас перемирие. Огонь по Unclean.
    pl: Agrippa nie strzela do Deathbane, mamy rozejm. Ogień w Uncleana.
  condition:
    means: "Agrippa: forward 10, torpedoes at Unclean"
    en: Agrippa forward 10. If Unclean is in range, torpedoes at her.
    ru: Agrippa вперёд 10, торпеды по Unclean, если достану
    pl: Agrippa 10 do przodu. Jeśli Unclean będzie w zasięgu - torpedy w niego.
  words to a rival:
    means: "Agrippa: forward 10"
    en: Agrippa forward 10. @Chaos attack Unclean please!
    ru: Agrippa вперёд 10. Chaos, атакуй Unclean!
    pl: Agrippa 10 do przodu. Chaos, strzelaj w Uncleana!
  last turn:
    means: "Agrippa: forward 10"
    en: Last turn Hammer fired at Unclean. Agrippa forward 10.
    ru: В прошлый ход Hammer стрелял по Unclean. Agrippa вперёд 10.
    pl: W poprzedniej turze Hammer strzelał do Uncleana. Agrippa 10 do przodu.
  next turn:
    means: "Agrippa: forward 10"
    en: Agrippa forward 10, next turn I will attack Unclean
    ru: Agrippa вперёд 10, на следующем ходу атакую Unclean
    pl: Agrippa 10 do przodu, w następnej turze atakuję Uncleana
  time of day:
    means: "Agrippa: attack Unclean"
    en: Agrippa attacks Unclean. Sorry, I only got home at 05:06
    ru: Agrippa атакует Unclean. Пришёл домой в 05:06
    pl: Agrippa atakuje Uncleana. Wróciłem z pracy o 05:06
  story:
    means: "Agrippa: forward 10"
    en: The bridge shook as the first salvo hit. Agrippa forward 10. Good game, 3 turns and nobody is dead!
    ru: Капитан поклялся, что сегодня никто не отступит. Agrippa вперёд 10.
    pl: Komandor poprawił czapkę. Agrippa 10 do przodu. Śmierć przed odwrotem!
  slip:
    means: "Agrippa: forward 15, attack Unclean"
    en: Agrippa mvoe 15, fier at Unclean
    ru: Agrippa лчеу 15, оогнь по Unclean
    pl: Agrippa lcei 15, oigeń w Uncleana
  terse:
    means: "Agrippa: forward 15, turn left 45, forward 10"
    en: "Agrippa: 15 / L45 / 10"
    ru: "Agrippa: 15 / л45 / 10"
    pl: "Agrippa: 15 / lewo 45 / 10"
  broken line:
    means: "Agrippa: forward 15, hold fire"
    en: "Agrippa flies 15 ahead and then it does not\nfire this turn"
    ru: "Agrippa летит 15 вперёд и в этом ходу не\nстреляет"
    pl: "Agrippa leci 15 prosto i w tej turze nie\nstrzela"
  left over:
    means: ask
    en: Agrippa forward 15, Unclean
    ru: Agrippa вперёд 15, Hammer за ним
    pl: Agrippa 15 do przodu, Unclean
  fallback:
    means: "Agrippa: lances at Unclean, else Deathbane"
    en: "Agrippa: lances at Unclean, or at Deathbane if he's already dead"
    ru: "Agrippa: лансы по Unclean. Если он уже уничтожен - по Deathbane"
    pl: "Agrippa: lance w Uncleana, jeśli będzie poza zasięgiem, to w Deathbane"
  an edit of the side:
    means: "Agrippa: forward 10, right 30"
    en: "Agrippa forward 10, turn left 30. EDIT: right, obviously, not left"
    ru: "Агриппа вперёд 10, поворот влево на 30. UPD: поворот вправо, конечно же"
    pl: "Agryppa naprzód 10 i skręt 30 w lewo. EDIT: w prawo oczywiście, nie w lewo"
  a target and then its guns:
    means: "Agrippa: starboard lances at Unclean"
    en: "Agrippa. Target: Unclean. Weapons: starboard lances."
    ru: "Агриппа. Цель: Нечистый. Оружие: излучатели правого борта."
    pl: "Agryppa. Cel: Nieczysty. Broń: lance prawej burty."
  guns and then their target:
    means: "Agrippa: starboard guns at Unclean"
    en: "Agrippa starboard side, everything, target Unclean"
    ru: "Агриппа: правый борт. Цель: Нечистый"
    pl: "Agryppa: prawa burta. Cel: Nieczysty"
  one kind of gun only:
    means: "Agrippa: lances at Unclean"
    en: "Agrippa fires at Unclean. Lances only."
    ru: "Агриппа огонь по Нечистому. Только излучатели."
    pl: "Agryppa strzela w Nieczystego. Tylko lance."
  one target for two ships:
    means: "Agrippa: lances at Unclean. Hammer: batteries at Unclean"
    en: "Unclean gets lances from Agrippa and batteries from Hammer"
    ru: "По Нечистому излучатели с Агриппы и батареи с Молота"
    pl: "Nieczysty dostaje lance od Agryppy i baterie od Młota"
  an unknown weapon:
    means: "ask"
    en: "Hammer fires with the bigun at Unclean"
    ru: "Молот стреляет из дуры по Нечистому"
    pl: "Młot strzela z rury w Nieczystego"
  torpedoes after a target line:
    means: "ask"
    en: "Agrippa. Target: Unclean. Launch torpedoes."
    ru: "Агриппа. Цель: Нечистый. Пускаю торпеды."
    pl: "Agryppa. Cel: Nieczysty. Odpalam torpedy."
  other guns too:
    means: "Agrippa: lances at Unclean; batteries at Unclean"
    en: "Agrippa lances at Unclean, batteries as well"
    ru: "Агриппа излучатели по Нечистому, батареи тоже"
    pl: "Agryppa lance w Nieczystego, baterie też"
  all guns but one kind:
    means: "ask"
    en: "Agrippa everything but lances at Unclean"
    ru: "Агриппа всем, кроме излучателей, по Нечистому"
    pl: "Agryppa wszystko oprócz lanc w Nieczystego"
  a target that is given a broadside:
    means: "Agrippa: port guns at Unclean"
    en: "Agrippa: give Unclean a full port broadside"
    ru: "Агриппа: даю Нечистому левым бортом"
    pl: "Agryppa: Nieczysty dostaje lewą burtą"
  every piece but one:
    means: "Agrippa, Warden, Cobra-1: forward 15"
    en: "Every ship but Hammer forward 15"
    ru: "Каждый корабль кроме Hammer вперёд 15"
    pl: "Każdy okręt oprócz Hammera naprzód 15"
  an exception between commas:
    means: "Agrippa, Warden, Cobra-1: forward 15"
    en: "Every ship, save Hammer, forward 15"
    ru: "Каждый корабль, за вычетом Hammer, вперёд 15"
    pl: "Każdy okręt, bez Hammera, naprzód 15"
  an exception after the order:
    means: "Agrippa, Warden, Cobra-1: forward 15"
    en: "Every ship forward 15, but Hammer"
    ru: "Каждый корабль вперёд 15, только не Hammer"
    pl: "Każdy okręt naprzód 15, ale nie Hammera"
  an unknown word between all and a piece:
    means: "ask"
    en: "Every ship, omitting Hammer, forward 15"
    ru: "Каждый корабль вперёд 15, опричь Hammer"
    pl: "Każdy okręt naprzód 15, wyłączając Hammera"
  a fallback in the past tense:
    means: "Agrippa: lances at Unclean, else Deathbane"
    en: "Agrippa lances at Unclean. If it was destroyed, then Deathbane"
    ru: "Агриппа излучатели по Нечистому, а если её уже сбили — по Deathbane"
    pl: "Agryppa lance w Nieczystego. Gdyby była już zniszczona, to w Deathbane"
  a fallback with instead:
    means: "Agrippa: lances at Unclean, else Deathbane"
    en: "Agrippa lances at Unclean. If it is dead, shoot Deathbane instead"
    ru: "Агриппа излучатели по Нечистому. Если он мёртв, лучше по Deathbane"
    pl: "Agryppa lance w Nieczystego. Jeśli zginie, to raczej w Deathbane"
  a fallback to the nearest:
    means: "Agrippa: lances at Unclean, else nearest"
    en: "Agrippa lances at Unclean. If it's already dead, shoot the nearest instead"
    ru: "Агриппа излучатели по Нечистому. Если он был уничтожен, то по ближайшему"
    pl: "Agryppa lance w Nieczystego. Gdyby był zniszczony, to w najbliższego"
  a fallback in unknown words:
    means: "ask"
    en: "Agrippa lances at Unclean. If she has popped by then, Deathbane is next"
    ru: "Агриппа излучатели по Нечистому. Если его уже распылили, тогда Deathbane"
    pl: "Agryppa lance w Nieczystego. W razie czego Deathbane"
  guns that follow others:
    means: "Agrippa: lances at Unclean; batteries at Unclean"
    en: "Agrippa lances at Unclean, followed by the batteries"
    ru: "Агриппа излучатели по Нечистому, следом батареи"
    pl: "Agryppa lance w Nieczystego, a za nimi baterie"
  a corrected guess:
    means: "Hammer: forward 10; nova cannon at Unclean, guess 15"
    en: "Hammer forward 10, nova at Unclean, guess 75\nEDIT: change the range to 15"
    ru: "Молот вперёд 10, нова по Нечистому на 75\nUPD: дистанцию меняю на 15"
    pl: "Młot naprzód 10, nova w Nieczystego, dystans 75\nEDIT: odległość zmieniam na 15"
  without turning:
    means: "Agrippa: forward 15"
    en: "Agrippa forward 15, without turning"
    ru: "Агриппа вперёд 15, без поворотов"
    pl: "Agryppa 15 prosto, bez skręcania"
  a target named before the shot:
    means: "Agrippa: forward 15; lances at Unclean"
    en: "Agrippa targets Unclean. Forward 15 and fire lances at her"
    ru: "Агриппа: беру на прицел Нечистого. Вперёд 15, бью по нему излучателями"
    pl: "Agryppa: biorę na cel Nieczystego. 15 naprzód i strzelam do niego z lanc"
  if in range, or else:
    means: "Agrippa: lances at Unclean, else Deathbane"
    en: "Agrippa lances at Unclean, if in range, otherwise at Deathbane"
    ru: "Агриппа лэнсы по Нечистому, если достают, иначе по Deathbane"
    pl: "Agryppa lance w Nieczystego, jeśli sięgną, inaczej w Deathbane"
  hits that remain:
    means: "Agrippa: brace if hits 4 or fewer"
    en: "Agrippa: if down to 4 hits or fewer, brace"
    ru: "Агриппа: если останется 4 хита или меньше, brace"
    pl: "Agryppa: jeżeli zostaną mi 4 punkty kadłuba lub mniej, brace"
