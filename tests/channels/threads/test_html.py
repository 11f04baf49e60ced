"""Pages as a browser's clipboard holds them. The markup is ours, cut to what each forum marks."""

import pytest

from gm_portal.channels.threads import split_thread
from gm_portal.channels.threads.markup import MAX_HTML, MAX_TAGS
from rules.phrases import say
from rules.problems import Refused

NICKNAMES = {"G1": ["Kasia"], "G2": ["Marek"]}
MOTTO = "Death before retreat"
POSTS = {
    "phpBB": '<div class="post"><dl class="postprofile"><dt><a class="username">{name}</a></dt>'
    '<dd>Posts: 3</dd></dl><h3>Re: Turn 3</h3><div class="content">{text}</div>'
    '<div class="notice">Last edited by <a class="username">Mod</a></div>'
    '<div class="signature">{motto}</div></div>',
    "phpBB, printable": '<div class="post"><div class="author">by <strong>{name}</strong></div>'
    '<div class="content">{text}</div></div>',
    "MyBB": '<div class="post "><div class="post_author"><span class="largetext"><a>{name}</a>'
    '</span>Member</div><div class="post_body">{text}</div>'
    '<div class="signature">{motto}</div></div>',
    "XenForo": '<article class="message"><h4 class="message-name"><a>{name}</a></h4>'
    '<article class="message-body"><div class="bbWrapper">{text}</div></article>'
    '<aside class="message-signature"><div class="bbWrapper">{motto}</div></aside></article>',
    "Discourse": '<article data-post-id="1"><div class="names"><span class="username">{name}</span>'
    '</div><div class="cooked"><p>{text}</p></div></article>',
    "VK": '<div class="bp_post"><a class="bp_author">{name}</a>'
    '<div class="bp_text">{text}</div></div>',
}


def page(*posts, forum="phpBB"):
    shown = (POSTS[forum].format(name=name, text=text, motto=MOTTO) for name, text in posts)
    return f"<meta charset='windows-1251'><h1>Board</h1>{''.join(shown)}<p>Powered by</p>"


def read(html, text=""):
    return [(post.author, post.text) for post in split_thread(text, NICKNAMES, html=html)]


@pytest.mark.parametrize("forum", POSTS)
def test_each_forums_page_gives_its_authors_and_their_own_words(forum):
    html = page(
        ("Kasia", "Агриппа: вперёд 15<br>\nŻółw:&nbsp;1 &lt; 2"), ("Bob", "Hi"), forum=forum
    )
    posts = split_thread("the same as text", NICKNAMES, html=html)
    assert [(post.seats, post.text) for post in posts] == [
        (("G1",), "Агриппа: вперёд 15\nŻółw: 1 < 2"),
        ((), "Hi"),
    ]
    assert not any(post.doubts or post.ending for post in posts)
    assert (MOTTO in [cut.text for cut in posts[0].dropped]) == ("motto" in POSTS[forum])


def test_a_quote_is_dropped_whole_though_its_source_is_on_another_page():
    quote = "<blockquote><cite>Ola wrote:</cite><blockquote>ram</blockquote>fire</blockquote>"
    (post,) = split_thread("", NICKNAMES, html=page(("Kasia", f"{quote}<br>forward 1")))
    assert (post.text, post.doubts) == ("forward 1", ())
    assert say(post.dropped[-1].reason, "en") == "A quote"


@pytest.mark.parametrize(
    ("forum", "box"),
    [
        (
            "phpBB",
            '<div class="codebox"><p>Code: <a>All</a></p><pre><code>a 1\nb 2</code></pre></div>',
        ),
        (
            "MyBB",
            '<div class="codeblock"><div class="title">Code:</div><code>a 1<br>b 2</code></div>',
        ),
        ("VK", '<span style="white-space: pre-wrap">a 1\nb 2</span>'),
    ],
)
def test_a_code_box_keeps_its_lines_and_loses_its_caption(forum, box):
    assert read(page(("Kasia", box), forum=forum)) == [("Kasia", "a 1\nb 2")]


@pytest.mark.parametrize(
    "struck", ["<s>ram</s>", '<i style="text-decoration: line-through">ram</i>']
)
def test_struck_words_stay_marked_on_any_page(struck):
    assert read(page(("Kasia", f"{struck} hold"))) == [("Kasia", "[s]ram[/s] hold")]
    assert read(f"<p>{struck} hold</p>", "ram hold") == [(None, "[s]ram[/s] hold")]


def test_posts_that_mybb_merged_come_apart():
    merged = 'forward 2<br><hr class="mycode_hr">forward 1'
    parts = [("Kasia", "forward 2"), ("Kasia", "forward 1")]
    assert read(page(("Kasia", merged), forum="MyBB")) == parts
    assert read(f"<hr><b>RE: War</b> - <a>Kasia</a> - <b>12-31-2026</b><br><br>{merged}") == parts


def test_a_page_of_no_known_forum_is_read_from_its_text():
    text = "Kasia — 10:12\nforward 1"
    assert read("<span>Kasia</span><span>10:12</span>forward 1", text) == [("Kasia", "forward 1")]


def test_scripts_give_no_words():
    assert read(page(("Kasia", "<script>ram()</script>hold<style>p{}</style>"))) == [
        ("Kasia", "hold")
    ]


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("a" * (MAX_HTML + 1), "3000000 characters"),
        ("<br>" * (MAX_TAGS + 1), "100000 tags"),
        ("a" * 600_000, "500000 characters"),
        ("<div>" * 3000 + "forward 1", "nested too deeply"),
    ],
    ids=["long", "many tags", "much text", "deep"],
)
def test_a_page_past_a_limit_is_refused_and_never_read_in_part(html, cause):
    with pytest.raises(Refused, match=cause):
        read(html)
