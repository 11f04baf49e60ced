"""Synthetic copies of one thread in each forum's layout. None was taken from a live forum."""

KASIA = "Агриппа: вперёд 15\nМесть: огонь по Żółw"
STRANGER = "Nice map, I would move 5"
MAREK = "Żółw: naprzód 10"


def thread(layout, top="", bottom=""):
    posts = [("Kasia", KASIA), ("Bob77", STRANGER), ("Marek", MAREK)]
    body = [
        layout.format(name=name, text=text, number=number, initial=name[0])
        for number, (name, text) in enumerate(posts, 1)
    ]
    return "\n".join([top, *body, bottom])


PHPBB = (
    "User avatar\n{name}\nRear Admiral\nPosts: 120\nJoined: Mon Jan 01, 2024 10:00 am\n"
    "Re: Turn 3\nQuote\nPost by {name} » Tue Mar 05, 2024 10:12 am\n\n{text}\nTop"
)
XENFORO = (
    "{initial}\n{name}\nLord of Lances\nStaff member\nJoined\nJan 1, 2024\nMessages\n12\nLocation\n"
    "Gdańsk\nMar 5, 2024\nAdd bookmark\n#{number}\n{text}\n\nReactions: Ola\nLike Reply\nReport"
)
DISCOURSE = "{name}\nRegular\n2d\n{text}\n\n2 Likes"
PAGES = {
    "phpbb": thread(PHPBB, "Board index\nTurn 3\nPost Reply\n3 posts", "Post Reply\nJump to"),
    "phpbb 3.0": thread(
        "Re: Turn 3\nPostby {name} » Tue Mar 05, 2024 10:12 am\n{text}\n{name}\n\nPosts: 3\nTop"
    ),
    "phpbb polish": thread(
        "{name}\nPosty: 12\nRejestracja: 01 sty 2024, 10:00\nRe: Tura 3\nCytuj\n"
        "Post autor: {name} » 05 mar 2024, 10:12\n{text}\nOstatnio zmieniony 05 mar 2024\nNa górę"
    ),
    "phpbb russian": thread(
        "Аватара пользователя\n{name}\nСообщения: 12\nRe: Ход 3\nЦитата\n"
        "Сообщение {name} » Вт мар 05, 2024 10:12 am\n{text}\nВернуться к началу"
    ),
    "mybb": thread(
        "{name} Offline\nJunior Member\n**\nPosts: 12\nThreads: 2\nJoined: Jan 2024\n"
        "Reputation: 0\n#{number}\n03-05-2024, 10:12 AM\n{text}\n Find Reply",
        "Thread Rating:",
        "« Next Oldest | Next Newest »\nForum Jump:",
    ),
    "xenforo": thread(XENFORO, "Forums\nTurn 3", "You must log in or register to reply here."),
    "xenforo guest": thread("{name}\nMember\nYesterday at 10:12 AM\n#{number}\n{text}"),
    "discourse": thread(DISCOURSE, "Turn 3\nGames", "Reply\nSuggested Topics\nOther"),
    "discourse new": thread(
        "post by {name} on Mar 5\n{name}\nFull Name\nMar 5\n{text}\n\n1\nReply"
    ),
    "vk": thread("{name} 5 мар 2024 в 10:12\n{text}\nНравится 2\nОтветить", "Обсуждения"),
    "vk two lines": thread("{name}\n{name}\nсегодня в 10:12\n{text}\nОтветить"),
    "discord": thread(
        "{name} — Today at 10:12\u202fAM\n{text} (edited)\n👍\n2", "", "Message #orders"
    ),
    "discord broken": thread("{name}\n — \n05.03.2024 10:12\n{text}"),
    "private messages": thread("Sent: Tue Mar 05, 2024 10:12 am\nFrom: {name}\nTo: GM\n{text}"),
    "stamped log": thread("[10:12] {name}: {text}"),
    "irc": thread("<{name}> {text}"),
}
