// SimCord's page stays where it is when a reply arrives, so this brings the reply into view.
{
  const app = document.querySelector("#preview-app");
  const list = document.querySelector("#channel-message-list");
  const idOf = (message) => BigInt(message.dataset.messageId);
  let viewer = null;
  let newest = 0n;
  let followed = null;

  const follow = () => {
    const messages = [...list.querySelectorAll(".channel-message")];
    if (!messages.length) return;
    const { viewerId } = window.simcordPreview;
    const last = messages.at(-1);
    const first = viewerId === viewer ? messages.find((each) => idOf(each) > newest) : last;
    viewer = viewerId;
    if (first) [followed, newest] = [first, idOf(last)];
    followed?.scrollIntoView({ block: "start" });
  };

  // Opening a menu reloads every picture. If the messages shrank meanwhile, the menu would move
  // off the screen, and the page would close it.
  const keepHeights = () => {
    const messages = [...list.children];
    for (const each of messages) each.style.minHeight = "";
    const heights = messages.map((each) => each.getBoundingClientRect().height);
    messages.forEach((each, place) => (each.style.minHeight = `${heights[place]}px`));
  };

  // Every redraw is watched, since a timer can miss one and take two replies for one long one.
  // The reply then stays in view while its pictures load, until the user takes over.
  new MutationObserver(() => {
    if (app.ariaBusy === "false") keepHeights();
    follow();
  }).observe(app, { attributeFilter: ["aria-busy"] });
  const sizes = new ResizeObserver(follow);
  sizes.observe(list);
  sizes.observe(list.parentElement);
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => (followed = null), { capture: true, passive: true });
  }

  // On a phone, an option's long description would push the Send button off the screen.
  document.querySelector("#channel-composer").style.gridTemplateColumns = "minmax(0, 1fr)";
}
