# Model-written and model-labelled posts for the fleets of posters.py. The Imperium posts unless
# `seat` says otherwise. `means` is the English read-back; `asks` are faults that must be found.

- post: "Агриппа: захват цели, вперед 15, левым бортом всем по Нечистому"
  means: ["Agrippa: Lock On; forward 15 mm; port guns at Unclean"]
- post: "Звездным стражем перезаряжаюсь, иду 20, если прокину - 2 истреба и два бомбера на Чумного когтя"
  means: ["Warden: Reload Ordnance; forward 20 mm; if the order passes: launch 2 fighter squadrons at Plagueclaw; if the order passes: launch 2 bomber squadrons at Plagueclaw"]
- post: "обе кобры: вправо 30°, 25 вперёд, торпеды по погибели)))"
  means:
    - "Cobra-1: right 30°, forward 25 mm; launch torpedoes at Deathbane"
    - "Cobra-2: right 30°, forward 25 mm; launch torpedoes at Deathbane"
- post: "Агриппа ПОЛНЫЙ ВПЕРЕД и тараним Нечистого!!! не прокину лидерство - просто 20 прямо"
  means: ["Agrippa: All Ahead Full; ram Unclean; if the order fails: forward 20 mm"]
- post: "Всем: 12,5 вперед, кобрам 15. Огонь по ближайшему. Усиление защиты только если хитов 4 или меньше. На Агриппе чиним сначала пожар потом левый борт"
  means:
    - "Agrippa: forward 12.5 mm; all guns at the nearest enemy; brace if hits are 4 or fewer; repair first: fire, port weapons"
    - "Hammer of Faith: forward 12.5 mm; all guns at the nearest enemy; brace if hits are 4 or fewer"
    - "Warden: forward 12.5 mm; all guns at the nearest enemy; brace if hits are 4 or fewer"
    - "Cobra-1: forward 15 mm; all guns at the nearest enemy; brace if hits are 4 or fewer"
    - "Cobra-2: forward 15 mm; all guns at the nearest enemy; brace if hits are 4 or fewer"
- post: "Агриппа батареями по торпедам Хаоса, лансами в Погибель. свои торпеды НЕ пускаю. в конце хода телепорт на неё же если щиты упадут"
  means: ["Agrippa: batteries at Salvo 1; lances at Deathbane; do not launch; teleport raid at Deathbane"]
- post: "[s]Страж 20 вперед[/s]\nUPD: страж 10 вперёд и выходит из боя, с него хватит"
  means: ["Warden: forward 10 mm; disengage"]
- post: "Unclean - LO, ahead 20cm, lances + port bats on Agrippa. BFI if the Dominator shoots at me"
  seat: Chaos
  means: ["Unclean: Lock On; forward 20 mm; lances at Agrippa; port batteries at Agrippa; brace if shot at by Hammer of Faith"]
- post: "Deathbane: 13 fwd, 45 to stbd. launch 1 fighter to guard Unclean & three bombers @ Hammer of faith. gl hf :P"
  seat: Chaos
  means: ["Deathbane: forward 13 mm, right 45°; launch 1 fighter squadron to guard Unclean; launch 3 bomber squadrons at Hammer of Faith"]
- post: "иконоборцы AAF, Plagueclaw lock on + 25 прямо и фулл залп в лунара"
  seat: Chaos
  means:
    - "Iconoclast-1: All Ahead Full"
    - "Iconoclast-2: All Ahead Full"
    - "Plagueclaw: Lock On; forward 25 mm; all guns at Agrippa"
- post: "Агриппа 10 см прямо, поворот на 45 влево, еще 10 мм"
  means: ["Agrippa: forward 10 mm, left 45°, forward 10 mm"]
- post: "Агриппа 10 влево 45 потом 5"
  means: ["Agrippa: forward 10 mm, left 45°, forward 5 mm"]
- post: "Агриппа:\n- вперёд 10\n- направо на 30 градусов\n- вперёд 5\n- огонь по Когтю"
  means: ["Agrippa: forward 10 mm, right 30°, forward 5 mm; all guns at Plagueclaw"]
- post: "Агриппа идёт на полной скорости и стреляет по Нечистому"
  means: ["Agrippa: forward 20 mm; all guns at Unclean"]
- post: "Агриппа проходит 12 и поворачивает вправо на 45"
  means: ["Agrippa: forward 12 mm, right 45°"]
- post: "Агриппа и Молот: вперёд 15, огонь не открывать"
  means:
    - "Agrippa: forward 15 mm; hold fire"
    - "Hammer of Faith: forward 15 mm; hold fire"
- post: "Агриппа 15 вперёд, не стреляет"
  means: ["Agrippa: forward 15 mm; hold fire"]
- post: "Молот 10 вперёд, нова по Погибели на 65"
  means: ["Hammer of Faith: forward 10 mm; nova cannon at Deathbane, guessed range 65 mm"]
- post: "Молотом стреляю из новы в Нечистого, дистанция 58,5 см"
  means: ["Hammer of Faith: nova cannon at Unclean, guessed range 58.5 mm"]
- post: "Молот: нова на 70 по Когтю, вперёд 10"
  means: ["Hammer of Faith: forward 10 mm; nova cannon at Plagueclaw, guessed range 70 mm"]
- post: "Молот: пушка «Нова» по Погибели (60), 15 вперёд"
  means: ["Hammer of Faith: forward 15 mm; nova cannon at Deathbane, guessed range 60 mm"]
- post: "Агриппа: по Нечистому батареями, по Погибели излучателями"
  means: ["Agrippa: batteries at Unclean; lances at Deathbane"]
- post: "Агриппа стреляет по Нечистому батареями и по Погибели лансами"
  means: ["Agrippa: batteries at Unclean; lances at Deathbane"]
- post: "Агриппа: батареи и излучатели правого борта по Когтю"
  means: ["Agrippa: starboard batteries at Plagueclaw; starboard lances at Plagueclaw"]
- post: "Агриппа левым по Нечистому, правым по Погибели"
  means: ["Agrippa: port guns at Unclean; starboard guns at Deathbane"]
- post: "Агриппа огонь по Нечистому, если не достаю - по Погибели, иначе по ближайшему"
  means: ["Agrippa: all guns at Unclean, else Deathbane, else the nearest enemy"]
- post: "Агриппа: обоими бортами по ближайшему"
  means: ["Agrippa: port guns at the nearest enemy; starboard guns at the nearest enemy"]
- post: "Агриппа: со всех стволов по Нечистому"
  means: ["Agrippa: all guns at Unclean"]
- post: "Агриппа: лансы по Нечистому, остальное по Погибели"
  means: ["Agrippa: lances at Unclean; all guns at Deathbane"]
- post: "Агриппа: батареи по Нечистому, торпеды туда же"
  means: ["Agrippa: batteries at Unclean; launch torpedoes at Unclean"]
- post: "Агриппа: экстренное торможение, стою на месте"
  means: ["Agrippa: Burn Retros; stay in place"]
- post: "Агриппа тормозит, 5 вперёд, влево 45. При провале 10 вперёд"
  means: ["Agrippa: Burn Retros; forward 5 mm, left 45°; if the order fails: forward 10 mm"]
- post: "Агриппа: срочный поворот, 10 вперёд, 45 вправо, 10 вперёд, 45 вправо; иначе 10 вперёд и 45 вправо"
  means: ["Agrippa: Come to New Heading; forward 10 mm, right 45°, forward 10 mm, right 45°; if the order fails: forward 10 mm, right 45°"]
- post: "Агриппа перезарядка, 10 вперёд, торпеды по Когтю если перезаряжусь"
  means: ["Agrippa: Reload Ordnance; forward 10 mm; if the order passes: launch torpedoes at Plagueclaw"]
- post: "Агриппа полный вперёд, если не выйдет - 20 вперёд, огонь по Нечистому"
  means: ["Agrippa: All Ahead Full; if the order fails: forward 20 mm; all guns at Unclean"]
- post: "Агриппа пускает 6 торпед прямо"
  means: ["Agrippa: launch torpedoes straight ahead"]
- post: "Агриппа: торпеды под углом 20 градусов влево"
  means: ["Agrippa: launch torpedoes, bearing left 20°"]
- post: "Страж поднимает 2 эскадрильи истребителей на прикрытие Агриппы и 2 бомбардировщика на Погибель"
  means: ["Warden: launch 2 fighter squadrons to guard Agrippa; launch 2 bomber squadrons at Deathbane"]
- post: "Страж: истребители на перехват вражеских бомберов"
  means: ["Warden: launch all fighters at Wave 2"]
- post: "Агриппа батареями по залпу 1"
  means: ["Agrippa: batteries at Salvo 1"]
- post: "волна 3 на Погибель"
  means: ["Wave 3: target Deathbane"]
- post: "Всем кроме кобр 10 вперёд"
  means:
    - "Agrippa: forward 10 mm"
    - "Hammer of Faith: forward 10 mm"
    - "Warden: forward 10 mm"
- post: "Крейсера 10 вперёд, остальные 20"
  means:
    - "Agrippa: forward 10 mm"
    - "Hammer of Faith: forward 10 mm"
    - "Warden: forward 10 mm"
    - "Cobra-1: forward 20 mm"
    - "Cobra-2: forward 20 mm"
- post: "Всем торпеды по Нечистому"
  means:
    - "Agrippa: launch torpedoes at Unclean"
    - "Warden: launch torpedoes at Unclean"
    - "Cobra-1: launch torpedoes at Unclean"
    - "Cobra-2: launch torpedoes at Unclean"
- post: "Огонь по ближайшему всеми кораблями"
  means:
    - "Agrippa: all guns at the nearest enemy"
    - "Hammer of Faith: all guns at the nearest enemy"
    - "Warden: all guns at the nearest enemy"
    - "Cobra-1: all guns at the nearest enemy"
    - "Cobra-2: all guns at the nearest enemy"
- post: "первая кобра 20 вперёд, вторая кобра 30 вперёд"
  means:
    - "Cobra-1: forward 20 mm"
    - "Cobra-2: forward 30 mm"
- post: "Ход 1\nДвижение:\nАгриппа 15\nМолот 20\nСтрельба:\nАгриппа по Нечистому"
  means:
    - "Agrippa: forward 15 mm; all guns at Unclean"
    - "Hammer of Faith: forward 20 mm"
- post: "Агриппа: если по мне стреляет Погибель, усиливаю защиту"
  means: ["Agrippa: brace if shot at by Deathbane"]
- post: "Агриппа: усиление защиты при обстреле"
  means: ["Agrippa: brace if shot at"]
- post: "Агриппа: брейс если останется меньше 5 хитов"
  means: ["Agrippa: brace if hits are 4 or fewer"]
- post: "Агриппа: защиту не усиливать"
  means: ["Agrippa: never brace"]
- post: "Агриппа: приоритет целей: Погибель, Нечистый, потом ближайший"
  means: ["Agrippa: target priority: Deathbane, Unclean, the nearest enemy"]
- post: "Агриппа: чиним двигатели, огонь по Нечистому"
  means: ["Agrippa: all guns at Unclean; repair first: thrusters"]
- post: "Агриппа: телепорт при первой возможности"
  means: ["Agrippa: teleport whenever possible"]
- post: "За Императора! Агриппа 15 вперёд. Нечистый, ты следующий!"
  means: ["Agrippa: forward 15 mm"]
- post: "Агриппа идёт на таран Нечистого, полный вперёд"
  means: ["Agrippa: All Ahead Full; ram Unclean"]
- post: "Агриппа огонь по иконоборцам"
  means: ["Agrippa: all guns at Iconoclast-1, else Iconoclast-2"]
- post: "Agrippa moves 10 forward, turns 45 degrees to port, then another 10"
  means: ["Agrippa: forward 10 mm, left 45°, forward 10 mm"]
- post: "Agrippa fwd 10 left 45 fwd 5 port batteries at Unclean"
  means: ["Agrippa: forward 10 mm, left 45°, forward 5 mm; port batteries at Unclean"]
- post: "Agrippa: 10 ahead, hard to starboard"
  means: ["Agrippa: forward 10 mm, right 45°"]
- post: "Agrippa: 10 ahead, turn to heading 60"
  means: ["Agrippa: forward 10 mm, left 30°"]
- post: "Agrippa (Lunar): half speed, hold fire"
  means: ["Agrippa: forward 10 mm; hold fire"]
- post: "The Lunar goes ahead 15 and fires everything at the Devastation"
  means: ["Agrippa: forward 15 mm; all guns at Deathbane"]
- post: "Agrippa: fire at Unclean with lances and torpedoes at Deathbane"
  means: ["Agrippa: lances at Unclean; launch torpedoes at Deathbane"]
- post: "Agrippa: batteries, lances and torpedoes at Unclean"
  means: ["Agrippa: batteries at Unclean; lances at Unclean; launch torpedoes at Unclean"]
- post: "Agrippa: port broadside -> Unclean, no torpedoes"
  means: ["Agrippa: port guns at Unclean; do not launch"]
- post: "Agrippa: fire at Unclean (else Plagueclaw)"
  means: ["Agrippa: all guns at Unclean, else Plagueclaw"]
- post: "Agrippa: lock on Unclean, ahead 15"
  means: ["Agrippa: Lock On; forward 15 mm; all guns at Unclean"]
- post: "Agrippa: lock on Unclean, ahead 15, port lances"
  means: ["Agrippa: Lock On; forward 15 mm; all guns at Unclean; port lances at Unclean"]
- post: "Agrippa: batteries at the incoming torpedoes, lances at Unclean"
  means: ["Agrippa: batteries at Salvo 1; lances at Unclean"]
- post: "Agrippa: lances at Unclean and teleport onto it if its shields are down"
  means: ["Agrippa: lances at Unclean; teleport raid at Unclean"]
- post: "Agrippa CTNH: 10, left 45, 10, left 45. If that fails, ahead 20"
  means: ["Agrippa: Come to New Heading; forward 10 mm, left 45°, forward 10 mm, left 45°; if the order fails: forward 20 mm"]
- post: "Agrippa BR, full stop"
  means: ["Agrippa: Burn Retros; stay in place"]
- post: "Agrippa RO, 10 fwd, if it passes torps at Unclean, otherwise batteries at Unclean"
  means: ["Agrippa: Reload Ordnance; forward 10 mm; if the order fails: batteries at Unclean; if the order passes: launch torpedoes at Unclean"]
- post: "Agrippa ahead 15\nLock On for Hammer"
  means:
    - "Agrippa: forward 15 mm"
    - "Hammer of Faith: Lock On"
- post: "Agrippa: brace if hp <= 4 or expected damage 3+"
  means: ["Agrippa: brace if hits are 4 or fewer; brace if expected damage is 3 or more"]
- post: "Agrippa: brace against Unclean and Plagueclaw"
  means: ["Agrippa: brace if shot at by Unclean or Plagueclaw"]
- post: "Agrippa: don't brace"
  means: ["Agrippa: never brace"]
- post: "Escorts: 30 ahead. Cobra 2: 20 ahead"
  means:
    - "Cobra-1: forward 30 mm"
    - "Cobra-2: forward 20 mm"
- post: "Cobra 2: 20 ahead. Escorts: 30 ahead"
  means:
    - "Cobra-2: forward 20 mm"
    - "Cobra-1: forward 30 mm"
- post: "Cobras: fire at the nearest. Cobra 1 holds fire"
  means:
    - "Cobra-1: hold fire"
    - "Cobra-2: all guns at the nearest enemy"
- post: "Cobras 20 ahead, Cobra 1 AAF"
  means:
    - "Cobra-1: All Ahead Full"
    - "Cobra-2: forward 20 mm"
- post: "Agrippa 10 ahead\nEDIT: Agrippa 20 ahead"
  means: ["Agrippa: forward 20 mm"]
- post: "Warden: bombers x2 at Unclean, 2 fighters on CAP"
  means: ["Warden: launch 2 bomber squadrons at Unclean; launch 2 fighter squadrons to guard Warden"]
- post: "Cobra 1: turn left 45 after 10cm, then 10 more"
  means: ["Cobra-1: forward 10 mm, left 45°, forward 10 mm"]
- post: "Агриппа через 10 см поворачивает вправо на 30"
  means: ["Agrippa: forward 10 mm, right 30°"]
- post: "Cobra 1: L45 F20"
  means: ["Cobra-1: left 45°, forward 20 mm"]
- post: "Hammer: nova at Unclean, forward 10, guess 60"
  means: ["Hammer of Faith: forward 10 mm; nova cannon at Unclean, guessed range 60 mm"]
- post: "Агриппа перезаряжает торпеды и пускает их в Нечистого"
  means: ["Agrippa: Reload Ordnance; launch torpedoes at Unclean"]
- post: "Агриппа: захват цели. Если прокину захват, огонь по Нечистому"
  means: ["Agrippa: Lock On; if the order passes: all guns at Unclean"]
- post: "Агриппа: правый борт - Нечистый, левый борт - Погибель"
  means: ["Agrippa: starboard guns at Unclean; port guns at Deathbane"]
- post: "wave 3: wait"
  means: ["Wave 3: wait"]
- post: "Unclean: forward lances at Agrippa"
  seat: Chaos
  means: ["Unclean: prow lances at Agrippa"]
- post: "Murders 20 ahead, port batteries at the Dictator"
  seat: Chaos
  means:
    - "Unclean: forward 20 mm; port batteries at Warden"
    - "Plagueclaw: forward 20 mm; port batteries at Warden"
- post: "Agrippa: namierzanie, 15 do przodu, lewa burta w Unclean"
  means: ["Agrippa: Lock On; forward 15 mm; port guns at Unclean"]
- post: "Agrippa leci 10 prosto, skręca o 45 stopni w prawo i jeszcze 5"
  means: ["Agrippa: forward 10 mm, right 45°, forward 5 mm"]
- post: "Agrippą strzelam z baterii prawej burty do Uncleana i odpalam torpedy w Deathbane'a"
  means: ["Agrippa: starboard batteries at Unclean; launch torpedoes at Deathbane"]
- post: "obie kobry: w lewo 30, naprzod 25, torpedy w najblizszego"
  means:
    - "Cobra-1: left 30°, forward 25 mm; launch torpedoes at the nearest enemy"
    - "Cobra-2: left 30°, forward 25 mm; launch torpedoes at the nearest enemy"
- post: "Agrippa cała naprzód i taranuje Unclean, jeśli się nie uda to 20 do przodu"
  means: ["Agrippa: All Ahead Full; ram Unclean; if the order fails: forward 20 mm"]
- post: "Warden: przeładowanie, 10 naprzód, jak się uda, wypuszczam 4 bombowce na Deathbane"
  means: ["Warden: Reload Ordnance; forward 10 mm; if the order passes: launch 4 bomber squadrons at Deathbane"]
- post: "Hammer: nova w Unclean, odległość 61"
  means: ["Hammer of Faith: nova cannon at Unclean, guessed range 61 mm"]
- post: "Wszyscy 15 do przodu, nie strzelać"
  means:
    - "Agrippa: forward 15 mm; hold fire"
    - "Hammer of Faith: forward 15 mm; hold fire"
    - "Warden: forward 15 mm; hold fire"
    - "Cobra-1: forward 15 mm; hold fire"
    - "Cobra-2: forward 15 mm; hold fire"
- post: "Agrippa 10 naprzód i wycofuje się"
  means: ["Agrippa: forward 10 mm; disengage"]
- post: "Agrippa: naprawiam najpierw silniki, potem pożar"
  means: ["Agrippa: repair first: thrusters, fire"]
- post: "Agrippa: ogień w Unclean, torped nie odpalam"
  means: ["Agrippa: all guns at Unclean; do not launch"]
- post: "Агриппа огонь по Нечистому, если не достаю - торпеды по Погибели"
  asks: [notation.stray_condition]
- post: "Agrippa: fire at Unclean when it is close"
  asks: [notation.stray_condition]
- post: "Агриппа: отменяю огонь по Нечистому"
  asks: [notation.stray_negation]
- post: "Agrippa: lances instead of batteries at Unclean"
  means: ["Agrippa: lances at Unclean"]
- post: "Агриппа захват цели, 10 вперед, 45 влево, огонь по Нечистому"
  asks: [gothic.check.lock_on_turn]
- post: "агриппа полный вперед на 20, потом поворот 45"
  asks: [gothic.post.full_or_order, gothic.post.turn_needs_side]
- post: "Hammer: turn left 45 then 20 ahead, reload + lock on"
  asks: [gothic.post.two_specials, gothic.check.early_turn, gothic.check.nothing_to_reload]
- post: "15 вперёд, огонь по Нечистому"
  asks: [gothic.post.which_ship]
- post: "Cobra 1: forward 20, turn left 45 after 10"
  asks: [gothic.post.legs_in_order]
- post: "кобра 20 вперёд"
  asks: [notation.ambiguous_name]
- post: "Agrippa: fire at the Murder"
  asks: [notation.ambiguous_name]
- post: "Агриппа: не стреляю по Нечистому"
  asks: [notation.stray_negation]
- post: "Агриппа: не тараню Нечистого"
  asks: [notation.stray_negation]
- post: "Агриппа огонь по кому угодно кроме Нечистого"
  asks: [notation.stray_negation]
- post: "Agrippa: fire at Unclean but not with lances"
  asks: [notation.stray_negation]
- post: "Agrippa: fire at Unclean, hold lances"
  asks: [notation.contradiction]
- post: "Agrippa: fire at Unclean if it turns towards me"
  asks: [notation.stray_condition]
- post: "Agrippa: fire at Unclean and Deathbane"
  asks: [gothic.post.stray_ship]
- post: "Agrippa: fire at the big one"
  asks: [notation.unknown_word]
- post: "Agrippa: 15 ahead towards Unclean"
  asks: [gothic.post.stray_ship]
- post: "Agrippa: forward 10 or 15"
  asks: [notation.stray_choice]
- post: "Agrippa: forward, fire at Unclean"
  asks: [gothic.post.needs_distance]
- post: "Agrippa: 10 ahead, turn left"
  asks: [gothic.post.turn_needs_angle]
- post: "Агриппа влево на Нечистого"
  asks: [gothic.post.turn_needs_angle]
- post: "Agrippa: full speed ahead"
  asks: [gothic.post.full_or_order]
- post: "Agrippa: 1 lance at Unclean, 1 lance at Deathbane"
  asks: [gothic.post.no_split]
- post: "Agrippa: brace if hits are 4 or more"
  asks: [notation.stray_condition]
- post: "Agrippa: brace when things look bad"
  asks: [gothic.post.brace_condition]
- post: "Agrippa: fire at the nearest cruiser"
  asks: [gothic.post.nearest_of]
- post: "Agrippa: batteries at the fighters"
  asks: [gothic.post.no_such_ordnance]
- post: "Агриппа 15 вперёд\nВиктория: огонь по Нечистому"
  asks: [notation.unknown_word]
- post: "Unclean: forward 15"
  asks: [gothic.post.not_yours]
- post: "Страж выпускает авиацию на Погибель"
  asks: [gothic.post.which_ordnance]
- post: "Агриппа полный вперёд, если провалю - выхожу из боя"
  asks: [gothic.post.cannot_depend]
- post: "Агриппа: торпеды по Нечистому или батареи по Погибели"
  asks: [notation.stray_choice]
