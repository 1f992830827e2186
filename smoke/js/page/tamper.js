// Runs in a frame, and passes each answer through `change` on its way out, on either transport.
/* exported tamper */

function tamper(change) {
  const parse = JSON.parse;
  // WebMCP is given the parsed answer, or a promise of it.
  JSON.parse = (text, reviver) => {
    const value = parse(text, reviver);
    return value?.ref ? change(value) : value;
  };
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = async function (text) {
    const message = parse(text);
    const response = message.reply?.response;
    const answer = parse(response?.output ?? "null");
    if (answer?.ref) response.output = JSON.stringify(await change(answer));
    post.call(this, JSON.stringify(message));
  };
}
