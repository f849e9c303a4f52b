// https://create.roblox.com/docs/reference/engine/classes/NetworkSettings
import * as host from "../../luau/host";
import { define } from "../define";

const MOST_LOSS_PERCENT = 0.5;

function condition(name: NetworkCondition, most = math.huge): PropertySpec<Instance, number> {
  return {
    get: () => host.call("networkCondition", name),
    set: (_, value) => void host.call("networkCondition", name, math.clamp(value, 0, most)),
  };
}

define("NetworkSettings", {
  modelled: {
    InboundNetworkMinDelayMs: condition("InboundNetworkMinDelayMs"),
    OutboundNetworkMinDelayMs: condition("OutboundNetworkMinDelayMs"),
  },
  // What is lost is always sent again, so it only comes late.
  approximated: {
    InboundNetworkLossPercent: condition("InboundNetworkLossPercent", MOST_LOSS_PERCENT),
    OutboundNetworkLossPercent: condition("OutboundNetworkLossPercent", MOST_LOSS_PERCENT),
  },
});
