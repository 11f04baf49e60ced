// Choosing a post's seat says that the GM wants that post, so it is ticked with the same move.

for (const post of document.querySelectorAll(".gm-pasted")) {
  post.querySelector("select").addEventListener("change", ({ target }) => {
    post.querySelector("[type=checkbox]").checked = Boolean(target.value);
  });
}
