// SimCord's page stays where it is when a reply arrives, so this brings the reply into view.
{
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

  // Every redraw is watched, since a timer can miss one and take two replies for one long one.
  // The reply then stays in view while its pictures load, until the user takes over.
  new MutationObserver(follow).observe(document.querySelector("#preview-app"), {
    attributeFilter: ["aria-busy"],
  });
  const sizes = new ResizeObserver(follow);
  sizes.observe(list);
  sizes.observe(list.parentElement);
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => (followed = null), { capture: true, passive: true });
  }

  // On a phone, an option's long description would push the Send button off the screen.
  document.querySelector("#channel-composer").style.gridTemplateColumns = "minmax(0, 1fr)";
}
