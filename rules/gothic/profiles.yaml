# The built-in classes. docs/game-keys.md explains the format, which `setup.classes` shares.
# Figures follow the BSData community catalogue; the two stations follow a fan digest.

Lunar:
  aliases: [Лунар, Лунный]
  type: cruiser
  points: 180
  hits: 8
  speed: 20
  turn: 45
  shields: 2
  armour: {front: 6, side: 5, rear: 5}
  turrets: 2
  weapons:
    - {kind: battery, strength: 6, range: 30, arcs: [left], mount: port}
    - {kind: battery, strength: 6, range: 30, arcs: [right], mount: starboard}
    - {kind: lance, strength: 2, range: 30, arcs: [left], mount: port}
    - {kind: lance, strength: 2, range: 30, arcs: [right], mount: starboard}
    - {kind: torpedoes, strength: 6, range: 30, arcs: [front], mount: prow}

Gothic:
  aliases: [Готик]
  type: cruiser
  points: 180
  hits: 8
  speed: 20
  turn: 45
  shields: 2
  armour: {front: 6, side: 5, rear: 5}
  turrets: 2
  weapons:
    - {kind: lance, strength: 4, range: 30, arcs: [left], mount: port}
    - {kind: lance, strength: 4, range: 30, arcs: [right], mount: starboard}
    - {kind: torpedoes, strength: 6, range: 30, arcs: [front], mount: prow}

Dominator:
  aliases: [Доминатор]
  type: cruiser
  points: 190
  hits: 8
  speed: 20
  turn: 45
  shields: 2
  armour: {front: 6, side: 5, rear: 5}
  turrets: 2
  weapons:
    - {kind: battery, strength: 12, range: 30, arcs: [left], mount: port}
    - {kind: battery, strength: 12, range: 30, arcs: [right], mount: starboard}
    - {kind: nova_cannon, strength: 1, range: 150, arcs: [front], mount: prow}

Dictator:
  aliases: [Диктатор, Dyktator]
  type: cruiser
  points: 220
  hits: 8
  speed: 20
  turn: 45
  shields: 2
  armour: {front: 6, side: 5, rear: 5}
  turrets: 3
  weapons:
    - {kind: battery, strength: 6, range: 30, arcs: [left], mount: port}
    - {kind: battery, strength: 6, range: 30, arcs: [right], mount: starboard}
    - {kind: bays, strength: 2, mount: port, craft: [fighters, bombers]}
    - {kind: bays, strength: 2, mount: starboard, craft: [fighters, bombers]}
    - {kind: torpedoes, strength: 6, range: 30, arcs: [front], mount: prow}

Retribution:
  aliases: [Возмездие, Ретрибьюшн]
  type: battleship
  points: 345
  hits: 12
  speed: 20
  turn: 45
  shields: 4
  armour: {front: 6, side: 5, rear: 5}
  turrets: 4
  weapons:
    - {kind: battery, strength: 12, range: 60, arcs: [left], mount: port}
    - {kind: battery, strength: 12, range: 60, arcs: [right], mount: starboard}
    - {kind: lance, strength: 3, range: 60, arcs: [left, front, right], mount: dorsal}
    - {kind: torpedoes, strength: 9, range: 30, arcs: [front], mount: prow}

Cobra:
  aliases: [Кобра, Kobra]
  type: escort
  points: 30
  hits: 1
  speed: 30
  turn: 90
  shields: 1
  armour: 4
  turrets: 1
  weapons:
    - {kind: battery, strength: 1, range: 30, arcs: [left, front, right], mount: dorsal}
    - {kind: torpedoes, strength: 2, range: 30, arcs: [front], mount: prow}

Sword:
  aliases: [Меч, Miecz]
  type: escort
  points: 35
  hits: 1
  speed: 25
  turn: 90
  shields: 1
  armour: 5
  turrets: 2
  weapons:
    - {kind: battery, strength: 4, range: 30, arcs: [left, front, right], mount: dorsal}

Murder:
  aliases: [Убийство, Мёрдер]
  type: cruiser
  points: 170
  hits: 8
  speed: 25
  turn: 45
  shields: 2
  armour: 5
  turrets: 2
  weapons:
    - {kind: battery, strength: 10, range: 45, arcs: [left], mount: port}
    - {kind: battery, strength: 10, range: 45, arcs: [right], mount: starboard}
    - {kind: lance, strength: 2, range: 60, arcs: [front], mount: prow}

Carnage:
  aliases: [Резня, Карнаж]
  type: cruiser
  points: 180
  hits: 8
  speed: 25
  turn: 45
  shields: 2
  armour: 5
  turrets: 2
  weapons:
    - {kind: battery, strength: 6, range: 45, arcs: [left], mount: port}
    - {kind: battery, strength: 6, range: 45, arcs: [right], mount: starboard}
    - {kind: battery, strength: 4, range: 60, arcs: [left], mount: port}
    - {kind: battery, strength: 4, range: 60, arcs: [right], mount: starboard}
    - {kind: battery, strength: 6, range: 60, arcs: [left, front, right], mount: prow}

Devastation:
  aliases: [Опустошение, Девастейшн]
  type: cruiser
  points: 190
  hits: 8
  speed: 25
  turn: 45
  shields: 2
  armour: 5
  turrets: 3
  weapons:
    - {kind: lance, strength: 2, range: 60, arcs: [left], mount: port}
    - {kind: lance, strength: 2, range: 60, arcs: [right], mount: starboard}
    - {kind: bays, strength: 2, mount: port, craft: [fighters, bombers, assault_boats]}
    - {kind: bays, strength: 2, mount: starboard, craft: [fighters, bombers, assault_boats]}
    - {kind: battery, strength: 6, range: 30, arcs: [left, front, right], mount: prow}

Desolator:
  aliases: [Разоритель, Десолятор]
  type: battleship
  points: 300
  hits: 12
  speed: 25
  turn: 45
  shields: 4
  armour: 5
  turrets: 4
  weapons:
    - {kind: lance, strength: 4, range: 60, arcs: [left], mount: port}
    - {kind: lance, strength: 4, range: 60, arcs: [right], mount: starboard}
    - {kind: battery, strength: 6, range: 60, arcs: [left, front, right], mount: dorsal}
    - {kind: torpedoes, strength: 9, range: 30, arcs: [front], mount: prow}

Iconoclast:
  aliases: [Иконоборец, Ikonoklasta]
  type: escort
  points: 30
  hits: 1
  speed: 30
  turn: 90
  shields: 1
  armour: 4
  turrets: 1
  weapons:
    - {kind: battery, strength: 3, range: 30, arcs: [left, front, right], mount: dorsal}

Space Station:
  aliases: [Космическая станция, Stacja kosmiczna]
  type: station
  points: 150
  hits: 8
  speed: 0
  turn: 0
  shields: 2
  armour: 5
  turrets: 4
  weapons:
    - {kind: battery, strength: 12, range: 60, arcs: [front, left, right, rear], mount: keel}
    - {kind: lance, strength: 3, range: 30, arcs: [front, left, right, rear], mount: keel}
    - {kind: bays, strength: 4, mount: keel, craft: [fighters, bombers, assault_boats]}

Weapons Platform:
  aliases: [Орудийная платформа, Platforma bojowa]
  type: station
  points: 30
  hits: 1
  speed: 0
  turn: 0
  shields: 1
  armour: 6
  turrets: 2
  weapons:
    - {kind: battery, strength: 6, range: 60, arcs: [front, left, right, rear], mount: keel}
