# Table talk, model-written. test_talk.py tries each sentence in every game's demo.
# OWN is a piece of the poster's, FOE a rival's piece and RIVAL a player.
games:
  army:
    seat: Guard
    en: {post: "Wedge. All storm", OWN: Ogryns, FOE: Nobz, RIVAL: Orks}
    ru: {post: "Клин. Танк в тыл, огрины штурм", OWN: Огрины, FOE: Нобы, RIVAL: Орки}
    pl: {post: "Klin. Wszyscy szturm", OWN: Ogryny, FOE: Nobz, RIVAL: Orkowie}
  gothic:
    seat: Imperium
    en: {post: "Hammer of Faith forward 15", OWN: Agrippa, FOE: Unclean, RIVAL: Chaos}
    ru: {post: "Агриппа вперёд 15, огонь по Погибели", OWN: Агриппа, FOE: Нечистый, RIVAL: Хаос}
    pl: {post: "Wszyscy 15 do przodu", OWN: Agryppa, FOE: Nieczysty, RIVAL: Chaos}
  hexfleet:
    seat: Zbyszek
    en: {post: "Lightning forward 1", OWN: Burza, FOE: Excelsior, RIVAL: Kasia}
    ru: {post: "Буря вперёд 1, огонь по Орлу", OWN: Буря, FOE: Эксельсиор, RIVAL: Кася}
    pl: {post: "Wszyscy 1 do przodu", OWN: Burza, FOE: Excelsior, RIVAL: Kasia}
  galaxy:
    seat: Астра Милитарум
    en: {post: "Fleet 1 to Vega", OWN: fleet 1, FOE: Orks, RIVAL: Orks}
    ru: {post: "Флот 1 в Вегу. Строю танк", OWN: флот 1, FOE: Орки, RIVAL: Орки}
    pl: {post: "Flota 1 do Wegi", OWN: flota 1, FOE: Orkowie, RIVAL: Orkowie}
en:
  - Good luck, boys!
  - Good luck, RIVAL!
  - Good luck everyone.
  - Hi all!
  - Hello, RIVAL.
  - Evening, gents.
  - Nice flank attack!
  - Nice shot, RIVAL.
  - Great move, RIVAL!
  - What a charge!
  - That was a brilliant counterattack.
  - Well played, RIVAL.
  - Well done, OWN!
  - Good job OWN.
  - Bravo, FOE!
  - Poor OWN.
  - Poor FOE, what a mess.
  - RIP FOE.
  - Damn you, FOE!
  - Bloody FOE again.
  - FOE...
  - FOE!
  - Come on, OWN!
  - Make me proud, OWN.
  - I love my OWN.
  - I hate FOE so much.
  - Say your prayers, FOE!
  - See you in hell, FOE.
  - Bye bye, FOE!
  - Your move, RIVAL.
  - Over to you, RIVAL.
  - Your attack was a joke.
  - You call that an attack?
  - Run while you can, RIVAL!
  - Come and get me, RIVAL.
  - No hard feelings, RIVAL.
  - Thanks for the game, RIVAL.
  - Congrats on the breakthrough, RIVAL.
  - Sorry for the late move.
  - Sorry about your FOE.
  - Attack is the best defence, as they say.
  - Fortune favours the bold.
  - For the Emperor!
  - The calm before the storm.
  - My dice are on fire today.
  - That attack really hurt.
  - Ouch, my poor flank.
  - This is going to be fun.
  - Lovely map, GM.
  - Happy New Year to all!
  - May the best fleet win.
  - Go get them, OWN!
  - Here comes the storm.
  - Wow, that flank attack came out of nowhere.
  - I did not see that counterattack coming.
  - Those FOE are tough.
  - FOE must die!
  - Hats off to FOE.
  - Long live OWN!
  - Good luck OWN
  - Hi FOE
  - Thanks, OWN.
  - Very nice attack.
  - Such a bold move.
  - Not a bad attack, RIVAL.
  - Love the map.
  - No retreat, no surrender, eh RIVAL?
  - Enjoy the fireworks, RIVAL.
  - Prepare to die, FOE.
  - Retreat while you still can, RIVAL.
  - Watch your rear, RIVAL!
  - Bold attack, mate.
  - Shame about the torpedoes.
  - GG all
  - Have fun, lads.
  - Cheers, boys
ru:
  - Удачи, парни!
  - Удачи, RIVAL!
  - Всем привет!
  - Привет, RIVAL.
  - Добрый вечер, господа.
  - Всем удачи и хороших бросков.
  - Отличная атака!
  - Красивый манёвр, RIVAL.
  - Хороший ход, RIVAL!
  - Вот это штурм!
  - Классный был прорыв.
  - Неплохой залп.
  - Молодцы, OWN!
  - OWN просто красавцы.
  - Браво, FOE!
  - Бедные мои OWN.
  - Эх, OWN...
  - Прощай, FOE!
  - Берегись, FOE!
  - Ну держись, RIVAL!
  - Проклятые FOE.
  - FOE!
  - Не подведите, OWN!
  - Горжусь вами, OWN.
  - Ненавижу FOE.
  - FOE, вам конец!
  - Трепещите, RIVAL!
  - Твой ход, RIVAL.
  - Твоя атака меня насмешила.
  - И это ты называешь штурмом?
  - Беги, пока можешь, RIVAL!
  - Без обид, RIVAL.
  - Спасибо за игру, RIVAL.
  - Поздравляю с прорывом, RIVAL.
  - Извините за задержку с ходом.
  - Лучшая защита - это нападение.
  - Кто не рискует, тот не пьёт шампанского.
  - За Императора!
  - Затишье перед штурмом.
  - Кубы сегодня просто огонь.
  - Больно было от той атаки.
  - Ох, мой бедный фланг.
  - Сейчас будет весело.
  - Карта огонь, мастер!
  - Всех с наступающим!
  - С праздником, RIVAL!
  - Пусть победит сильнейший.
  - Респект, RIVAL.
  - Жалко FOE.
  - Ну и оборона у тебя.
  - Вперёд, к победе!
  - Слава OWN!
  - Ничего себе атака!
  - Какой штурм!
  - Ого, вот это залп.
  - Не ожидал такой контратаки.
  - Атака была так себе.
  - Смерть FOE!
  - Привет, FOE
  - Спасибо, OWN.
  - Очень красивая атака.
  - Смелый манёвр.
  - Мощный залп, RIVAL.
  - Сдавайся, RIVAL!
  - Отступай, RIVAL, пока цел.
  - Береги тылы, RIVAL!
  - Готовься, FOE.
  - Ура, OWN!
  - С богом, ребята.
  - Спасибо, пацаны
  - Всем хорошей игры.
  - Атака удалась.
  - Обидно за прорыв.
  - Ха-ха, FOE
  - Доброе утро всем.
pl:
  - Powodzenia, chłopaki!
  - Powodzenia, RIVAL!
  - Cześć wszystkim!
  - Hej, RIVAL.
  - Dobry wieczór, panowie.
  - Pozdrawiam wszystkich.
  - Ładny atak!
  - Piękny manewr, RIVAL.
  - Dobry ruch, RIVAL!
  - Ale szturm!
  - To był świetny kontratak.
  - Niezła salwa.
  - Brawo, OWN!
  - Dobra robota, OWN.
  - Brawo FOE!
  - Biedne moje OWN.
  - Ech, OWN...
  - Żegnaj, FOE!
  - Strzeż się, FOE!
  - Trzymaj się, RIVAL!
  - Przeklęte FOE.
  - FOE!
  - Nie zawiedźcie mnie, OWN!
  - Jestem z was dumny, OWN.
  - Nienawidzę FOE.
  - FOE, już po was!
  - Drżyjcie, RIVAL!
  - Twój ruch, RIVAL.
  - Twój atak mnie rozbawił.
  - I to ma być szturm?
  - Uciekaj, póki możesz, RIVAL!
  - Bez urazy, RIVAL.
  - Dzięki za grę, RIVAL.
  - Gratuluję przełamania, RIVAL.
  - Przepraszam za spóźniony ruch.
  - Najlepszą obroną jest atak.
  - Kto nie ryzykuje, ten nie pije szampana.
  - Za Imperatora!
  - Cisza przed szturmem.
  - Kości dziś mnie nie lubią.
  - Ten atak zabolał.
  - Oj, moja biedna flanka.
  - Będzie się działo.
  - Świetna mapa, MG!
  - Wszystkiego najlepszego w nowym roku!
  - Wesołych świąt, RIVAL!
  - Niech wygra lepszy.
  - Szacun, RIVAL.
  - Szkoda FOE.
  - Ale masz obronę.
  - Do boju, panowie!
  - Chwała OWN!
  - Co za atak!
  - Jaki piękny szturm!
  - Nie spodziewałem się tego kontrataku.
  - Atak był taki sobie.
  - Śmierć FOE!
  - Cześć, FOE
  - Dzięki, OWN.
  - Bardzo ładny atak.
  - Odważny manewr.
  - Mocna salwa, RIVAL.
  - Poddaj się, RIVAL!
  - Wycofaj się, RIVAL, dobrze radzę.
  - Pilnuj tyłów, RIVAL!
  - Szykuj się, FOE.
  - Hurra, OWN!
  - Z Bogiem, chłopcy.
  - Dzięki, chłopaki
  - Miłej gry wszystkim.
  - Atak się udał.
  - Szkoda tego przełamania.
  - Fajny ten atak.
  - No ładnie, RIVAL.
  - Dzień dobry wszystkim.
