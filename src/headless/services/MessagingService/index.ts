// https://create.roblox.com/docs/reference/engine/classes/MessagingService

import * as json from "../../luau/json";
import * as tree from "../../luau/model/tree";
import * as signals from "../../luau/signal";
import { encoded } from "../DataStoreService/entries";
import { define } from "../define";
import { expectServer, logCall, request, unixMilliseconds } from "../web/backend";

const [MAX_TOPIC, MAX_MESSAGE] = [80, 1024];
const DELIVERY_SECONDS = 0.1;

function begin(method: string, topic: string): void {
  expectServer(`MessagingService:${method}`);
  if (topic === "" || topic.size() > MAX_TOPIC)
    error(`MessagingService: The topic must have from 1 to ${MAX_TOPIC} characters.`, 0);
  request("MessagingService", method);
}

// There is one server, which hears its own messages.
define("MessagingService", {
  approximated: {
    PublishAsync: (node, topic, message) => {
      const text =
        encoded(message) ?? error("MessagingService: Cannot publish this value. It must convert to JSON.", 0);
      if (text.size() > MAX_MESSAGE) error("MessagingService: The message exceeds the size limit of 1 kB.", 0);
      begin("PublishAsync", topic);
      logCall("PublishAsync", { topic, message: json.decode(text) });
      const Sent = unixMilliseconds().idiv(1000);
      task.delay(DELIVERY_SECONDS, () => tree.fire(node, `topic ${topic}`, { Data: json.decode(text), Sent }));
    },
    SubscribeAsync: (node, topic, callback) => {
      begin("SubscribeAsync", topic);
      return signals.connect(tree.signal(node, `topic ${topic}`), callback);
    },
  },
});
