# Sample units. The source game has no unit lists: these figures are ours, for a GM to edit.
samples:
  orks:
    boyz:
      name: {en: Boyz, ru: Бойзы, pl: Chłopaki}
      aliases: [boys, парни, chłopcy]
      durability: 40
      damage: d10
      bonuses: {melee: 1}
    nobz:
      name: {en: Nobz, ru: Нобы, pl: Burszuje}
      aliases: [nobs, нобзы, noby]
      durability: 50
      damage: d10+1
      bonuses: {melee: 2, storm: 1}
    lootas:
      name: {en: Lootas, ru: Лутазы, pl: Szabrownicy}
      aliases: [looters, лутеры, lootasy]
      durability: 30
      damage: d10+2
      bonuses: {positional: 1}
    warbikers:
      name: {en: Warbikers, ru: Байкеры, pl: Motocykliści}
      aliases: [bikers, мотоциклисты, motory]
      durability: 35
      damage: d10
      bonuses: {flank: 2, rear: 1}
    deff_dread:
      name: {en: Deff Dread, ru: Дредноут, pl: Drednot}
      aliases: [dread, дред, dred]
      durability: 60
      damage: d10+1
      bonuses: {melee: 3}
  astra_militarum:
    guardsmen:
      name: {en: Guardsmen, ru: Гвардейцы, pl: Gwardziści}
      aliases: [infantry, пехота, piechota]
      durability: 35
      damage: d10
      bonuses: {positional: 1}
    ogryns:
      name: {en: Ogryns, ru: Огрины, pl: Ogryni}
      aliases: [bullgryns, булгрины, bullgryni]
      durability: 50
      damage: d10
      bonuses: {melee: 3}
    sentinel:
      name: {en: Sentinel, ru: Часовой, pl: Strażnik}
      aliases: [walker, сентинел, łazik]
      durability: 30
      damage: d10
      bonuses: {flank: 2}
    leman_russ:
      name: {en: Leman Russ, ru: Леман Русс, pl: Leman Russ}
      aliases: [tank, танк, czołg]
      durability: 60
      damage: d10+2
      bonuses: {against: {Deff Dread: 2, Predator: 2, Falcon: 2}}
    basilisk:
      name: {en: Basilisk, ru: Василиск, pl: Bazyliszek}
      aliases: [artillery, arty, артиллерия, арта, artyleria]
      durability: 25
      damage: 2d10
      bonuses: {melee: -5}
  astartes:
    tactical_squad:
      name: {en: Tactical Squad, ru: Тактическое отделение, pl: Drużyna taktyczna}
      aliases: [tacticals, тактики, taktyczni]
      durability: 50
      damage: d10+1
    jump_squad:
      name: {en: Jump Squad, ru: Прыжковое отделение, pl: Drużyna skokowa}
      aliases: [jumpers, ранцевики, skoczkowie]
      durability: 45
      damage: d10
      bonuses: {rear: 2, melee: 2}
    devastators:
      name: {en: Devastators, ru: Опустошители, pl: Dewastatorzy}
      aliases: [devs, девастаторы, dewastatory]
      durability: 40
      damage: d10+2
      bonuses: {against: {Leman Russ: 2, Deff Dread: 2, Dunecrawler: 2, Falcon: 2}}
    terminators:
      name: {en: Terminators, ru: Терминаторы, pl: Terminatorzy}
      aliases: [termies, термосы, termosy]
      durability: 70
      damage: d10+1
      bonuses: {storm: 1, melee: 2}
    predator:
      name: {en: Predator, ru: Хищник, pl: Drapieżnik}
      aliases: [tank, танк, предатор, czołg]
      durability: 55
      damage: d10+2
      bonuses: {breakthrough: 1}
  mechanicus:
    skitarii:
      name: {en: Skitarii, ru: Скитарии, pl: Skitariusze}
      aliases: [rangers, рейнджеры, zwiadowcy]
      durability: 35
      damage: d10+1
      bonuses: {attack: 1}
    ruststalkers:
      name: {en: Ruststalkers, ru: Ржаволовчие, pl: Rdzawi łowcy}
      aliases: [sicarians, сикарии, sykarianie]
      durability: 30
      damage: d10
      bonuses: {rear: 1, melee: 3}
    kataphrons:
      name: {en: Kataphrons, ru: Катафроны, pl: Katafroni}
      aliases: [servitors, сервиторы, serwitorzy]
      durability: 50
      damage: d10+2
    kastelans:
      name: {en: Kastelans, ru: Кастеланы, pl: Kasztelani}
      aliases: [robots, роботы, roboty]
      durability: 65
      damage: d10
      bonuses: {counterattack: 2}
    dunecrawler:
      name: {en: Dunecrawler, ru: Дюноход, pl: Wydmołaz}
      aliases: [onager, онагр]
      durability: 55
      damage: 2d6+1
      bonuses: {positional: 1}
  eldar:
    guardians:
      name: {en: Guardians, ru: Стражники, pl: Obrońcy}
      aliases: [militia, ополченцы, milicja]
      durability: 30
      damage: d10
      bonuses: {mobile: 2}
    banshees:
      name: {en: Banshees, ru: Баньши, pl: Banshee}
      aliases: [howlers, банши, wyjące]
      durability: 30
      damage: d10+1
      bonuses: {melee: 4}
    windriders:
      name: {en: Windriders, ru: Наездники ветра, pl: Jeźdźcy wiatru}
      aliases: [jetbikes, гравициклы, odrzutowce]
      durability: 30
      damage: d10+1
      bonuses: {flank: 2, centre: 1}
    wraithguard:
      name: {en: Wraithguard, ru: Призрачная стража, pl: Upiorna straż}
      aliases: [wraiths, призраки, upiory]
      durability: 60
      damage: d10+2
    falcon:
      name: {en: Falcon, ru: Сокол, pl: Sokół}
      aliases: [tank, танк, фалькон, czołg]
      durability: 45
      damage: 2d6+1
      bonuses: {rear: 1}
