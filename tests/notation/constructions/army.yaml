# Model-written and model-labelled. test_constructions.py explains the keys.
position: army_en_2
seat: Guard
filled:
  en: "Ogryns: storm, melee"
  ru: "Ogryns: штурм, ближний бой"
  pl: "Ogryns: szturm, walka wręcz"
constructions:
  all:
    means: "army: attack"
    en: Everyone attacks
    ru: Все в атаку
    pl: Wszyscy do ataku
  the rest:
    means: "Ogryns: storm. army: counterattack"
    en: Ogryns storm, the rest counterattack
    ru: Ogryns штурмуют, остальные контратакуют
    pl: Ogryns szturm, reszta kontratak
  all but:
    means: "Guardsmen 1, Guardsmen 2, Guardsmen 3, Ogryns, Leman Russ: storm"
    en: All but the Basilisk storm
    ru: Все, кроме Basilisk, на штурм
    pl: Wszyscy szturmują oprócz Basiliska
  the same:
    means: "Ogryns, Basilisk: storm, melee"
    en: Ogryns storm with melee. Same for the Basilisk.
    ru: Ogryns штурм с ближним боем. Basilisk то же самое.
    pl: Ogryns szturm z walką wręcz. Basilisk tak samo.
  too:
    means: "Ogryns, Basilisk: breakthrough"
    en: Ogryns break through, Basilisk too
    ru: Ogryns на прорыв, Basilisk тоже
    pl: Ogryns przełamanie, Basilisk też
  pronoun:
    means: "Ogryns: storm, prefer Nobz"
    en: The Nobz are getting cheeky. Ogryns storm them.
    ru: Nobz совсем обнаглели. Ogryns штурмуют их.
    pl: Nobz sami się proszą. Ogryns szturmują na nich.
  edit:
    means: "Ogryns: breakthrough. army: counterattack"
    en: "Ogryns storm with melee, the rest counterattack. EDIT: Ogryns break through"
    ru: "Ogryns штурм с бб, остальные контратака\nUPD: Ogryns прорыв"
    pl: "Ogryns szturm wręcz, reszta kontratak\nEdit: Ogryns przełamanie"
  later post:
    means: "army: counterattack. Retreat after losing 2 units"
    en: "Ogryns storm. Retreat after losing 2 units\nEDIT:\nCounterattack"
    ru: "Отступаем при потере 2 отрядов. Ogryns штурм\nEDIT:\nКонтратака"
    pl: "Ogryns szturm, odwrót gdy stracę 2 oddziały\nEDIT:\nKontratak"
  not X but Y:
    means: "Ogryns: breakthrough"
    en: Ogryns break through, not storm
    ru: Ogryns не штурмуют, а прорываются
    pl: Ogryns nie szturm, tylko przełamanie
  second thought:
    means: "Ogryns: storm, prefer Lootas"
    en: Ogryns storm, target Nobz. No wait, Lootas.
    ru: Ogryns штурм, цель Nobz. Ой, то есть Lootas.
    pl: Ogryns szturm, cel Nobz... a nie, jednak Lootas.
  retreat after all:
    means: retreat
    en: All storm. No wait, retreat.
    ru: "Всем штурм\nUPD: отступаем"
    pl: Wszyscy szturm... a nie, jednak odwrót.
  taken back:
    means: ask
    en: Ogryns storm. Scratch that, bad idea.
    ru: Ogryns штурм. Отставить.
    pl: Ogryns szturm. Żartuję.
  later line:
    means: "Ogryns: attack. Basilisk: counterattack"
    en: "Ogryns: storm\nBasilisk: counterattack\nOgryns: attack"
    ru: "Ogryns: штурм\nBasilisk: контратака\nOgryns: нападение"
    pl: "Ogryns: szturm\nBasilisk: kontratak\nOgryns: atak"
  denial:
    means: "Ogryns: counterattack"
    en: Ogryns don't storm, they counterattack
    ru: Ogryns не штурмуют. Ogryns в контратаку.
    pl: Ogryns nie szturmują, tylko kontratakują
  condition:
    means: "Ogryns: storm, prefer Nobz"
    en: Ogryns storm, target the Nobz if they are in range
    ru: Ogryns штурм, бьют Nobz, если достанут
    pl: Ogryns szturm, cel Nobz, jeśli będą w zasięgu
  fallback:
    means: "Ogryns: storm, prefer Nobz, Lootas"
    en: Ogryns storm, target Nobz, or Lootas if they are dead
    ru: Ogryns штурм, цель Nobz. Если они уже уничтожены - Lootas
    pl: Ogryns szturm, cel Nobz, jeśli będą zniszczeni, to Lootas
  words to a rival:
    means: "Ogryns: storm"
    en: Ogryns storm. Orks, retreat while you can!
    ru: Ogryns штурм. Орки, отступайте!
    pl: Ogryns szturm. Orkowie, uciekajcie!
  last turn:
    means: "Ogryns: storm"
    en: Last round the Basilisk attacked. Ogryns storm.
    ru: В прошлом раунде Basilisk нападал. Ogryns штурм.
    pl: W poprzedniej rundzie Basilisk atakował. Ogryns szturm.
  next turn:
    means: "Ogryns: storm"
    en: Ogryns storm, next round we retreat
    ru: Ogryns штурм, в следующем раунде отступаем
    pl: Ogryns szturm, w następnej rundzie odwrót
  time of day:
    means: "Ogryns: storm"
    en: Ogryns storm. Sorry, I only got home at 05:06
    ru: Ogryns штурм. Пришёл домой в 05:06
    pl: Ogryns szturm. Wróciłem z pracy o 05:06
  story:
    means: "army: positional defence"
    en: The colonel swore that the line would never break. Nothing this turn, we hold.
    ru: Комиссар поклялся, что сегодня никто не дрогнет. Держим позиции.
    pl: Komisarz poprawił czapkę. Trzymamy pozycje. Śmierć przed odwrotem!
  slip:
    means: "Ogryns: storm"
    en: Ogryns strom
    ru: Ogryns штрум
    pl: Ogryns sztrum
  broken line:
    means: "Ogryns: storm"
    en: "The Ogryns storm in this round and they do it without\nmelee"
    ru: "Ogryns в этом раунде идут на штурм и делают это без\nближнего боя"
    pl: "Ogryns w tej rundzie ruszają do szturmu, ale bez\nwalki wręcz"
  left over:
    means: ask
    en: Ogryns storm, Basilisk
    ru: Ogryns штурм, терминаторы в тыл
    pl: Ogryns szturm, Basilisk
  every piece but one:
    means: "All except Ogryns attack"
    en: "Every unit but Ogryns attacks"
    ru: "Каждый отряд кроме Ogryns в атаку"
    pl: "Każdy oddział oprócz Ogryns atakuje"
  an exception between commas:
    means: "All except Ogryns attack"
    en: "Every unit, save Ogryns, attacks"
    ru: "Каждый отряд, за вычетом Ogryns, в атаку"
    pl: "Każdy oddział, bez Ogryns, atakuje"
  an exception after the order:
    means: "All except Ogryns attack"
    en: "Every unit attacks, but Ogryns"
    ru: "Каждый отряд в атаку, только не Ogryns"
    pl: "Każdy oddział atakuje, ale nie Ogryns"
  an unknown word between all and a piece:
    means: "ask"
    en: "Every unit, omitting Ogryns, attacks"
    ru: "Каждый отряд в атаку, опричь Ogryns"
    pl: "Każdy oddział atakuje, wyłączając Ogryns"
  a second target in the past tense:
    means: "Ogryns storm, prefer Nobz, Boyz"
    en: "Ogryns storm, prefer Nobz. If they were destroyed, Boyz"
    ru: "Ogryns штурм, цель Nobz. Если их уже разнесли, тогда Boyz"
    pl: "Ogryns szturm, cel Nobz. Gdyby były już zniszczone, to w Boyz"
  closing to melee:
    means: "Ogryns: storm, melee"
    en: "Da Ogryns storm and close to melee"
    ru: "Ogryns штурм и в рукопашную"
    pl: "Ogryns szturm i do walki wręcz"
  those two:
    means: "army: counterattack. Ogryns, Basilisk: storm"
    en: "All counterattack, save for the Ogryns and the Basilisk: those two storm"
    ru: "Все в контратаку, кроме Ogryns и Basilisk: эти двое штурмуют"
    pl: "Wszyscy kontratak, oprócz Ogryns i Basilisk: ci dwaj szturmują"
  defence in place:
    means: "Ogryns: positional defence"
    en: "Ogryns defend in place"
    ru: "Ogryns обороняются на месте"
    pl: "Ogryns bronią się w miejscu"
