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
