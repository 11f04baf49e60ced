# The built-in ship classes (H2). `setup.classes` in a game file has the same format.
frigate:
  energy: 10
  hull: 12
  max_move: 8
  shield_max: 6
  phaser: {cost: 1, range: 6, damage: 3}
  torpedo: {cost: 2, range: 8, damage: 6}
  banks: [bow, port, starboard]
  tubes: 1
cruiser:
  energy: 12
  hull: 20
  max_move: 6
  shield_max: 8
  phaser: {cost: 1, range: 8, damage: 3}
  torpedo: {cost: 2, range: 8, damage: 6}
  banks: [bow, port, starboard, stern]
  tubes: 2
battleship:
  energy: 16
  hull: 32
  max_move: 4
  shield_max: 10
  phaser: {cost: 1, range: 8, damage: 4}
  torpedo: {cost: 2, range: 8, damage: 6}
  banks: [bow, port, starboard, stern]
  tubes: 3
