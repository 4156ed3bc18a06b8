// An example of a page that hears the game in its frame.

const frame = /** @type {HTMLIFrameElement} */ (document.getElementById("sugarfall"));
const headline = /** @type {HTMLElement} */ (document.getElementById("headline"));
const list = /** @type {HTMLElement} */ (document.getElementById("events"));

addEventListener("message", (message) => {
  // Any other frame or window can send a message too.
  if (message.source !== frame.contentWindow || !message.data.sugarfall) {
    return;
  }
  const event = message.data.sugarfall;
  const line = document.createElement("li");
  line.textContent = JSON.stringify(event);
  list.append(line);
  if (event.event === "end") {
    headline.textContent = `You ${event.status}, with ${event.score} points`;
  }
});
