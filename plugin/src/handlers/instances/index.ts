import type { Handlers } from "../../call";
import { batchApply } from "./batch";
import { editInstances } from "./edit";
import { findInstances, selectInstances } from "./find";
import { getProperties } from "./properties";
import { getInstanceTree } from "./tree";

export const handlers: Handlers<"instances"> = {
  get_instance_tree: getInstanceTree,
  get_properties: getProperties,
  find_instances: findInstances,
  select_instances: selectInstances,
  batch_apply: batchApply,
  edit_instances: editInstances,
};
