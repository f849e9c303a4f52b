// No headset is ever connected, so its events have no cause to fire.
import { define, FIRED } from "../define";

define("VRService", {
  modelled: {
    VREnabled: { initial: false },
    ThirdPersonFollowCamEnabled: { initial: false },
    GuiInputUserCFrame: { initial: Enum.UserCFrame.Head },
    GetUserCFrame: () => CFrame.identity,
    GetUserCFrameEnabled: () => false,
    UserCFrameChanged: FIRED,
    UserCFrameEnabled: FIRED,
    NavigationRequested: FIRED,
  },
});
