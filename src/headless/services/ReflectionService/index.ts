// https://create.roblox.com/docs/reference/engine/classes/ReflectionService

import datatypes from "../../luau/datatypes/all";
import * as host from "../../luau/host";
import * as classes from "../../luau/model/classes";
import * as scheduler from "../../luau/scheduler";
import { define } from "../define";

type Filter = Record<string, unknown> | undefined;

const SCRIPT_TYPES: Record<string, string | undefined> = {
  int: "number",
  int64: "number",
  float: "number",
  double: "number",
  ContentId: "string",
  Enum: "EnumItem",
};

let allClasses: ClassFacts[] | undefined;

const permit = (access = "game"): unknown => {
  const isAllowed = access === "game" || (access === "plugin" && scheduler.context().isPlugin);
  return isAllowed ? datatypes.SecurityCapabilities.new() : undefined;
};

const typeNamed = (name: string, EnumType?: string, InstanceType?: string): object => ({
  EngineType: name,
  ScriptType: SCRIPT_TYPES[name] ?? name,
  EnumType,
  InstanceType,
});

function classesMatching(filter: Filter, name?: string): object[] {
  allClasses ??= host.call("classFacts");
  return allClasses
    .filter(
      (each) =>
        (name === undefined || each.name === name) &&
        (filter?.IsA === undefined || classes.get(each.name).isA[filter.IsA as ClassName] === true),
    )
    .map((each) => ({
      Name: each.name,
      Superclass: each.superclass,
      Subclasses: [...each.subclasses],
      Serialized: !each.notCreatable || each.service === true,
      Permits: { GetService: each.service && permit(), New: each.notCreatable || each.service ? undefined : permit() },
    }));
}

const membersAs =
  (kind: string, describe: (member: MemberFacts) => object) => (_: Node, className: string, filter: Filter) =>
    host
      .call("memberFacts", className, kind)
      ?.filter(
        (member) =>
          permit(member.read ?? member.access) !== undefined &&
          (filter?.ExcludeInherited !== true || member.owner === className),
      )
      .map((member) => ({
        Name: member.name,
        Owner: member.owner,
        // The API table has no categories.
        Display:
          filter?.ExcludeDisplay === true
            ? undefined
            : { Category: "Data", DeprecationMessage: member.deprecated && "Deprecated" },
        ...describe(member),
      }));

const parametersOf = ({ parameters = [] }: MemberFacts): object[] =>
  parameters.map((each) => ({ Name: each.name, Type: typeNamed(each.type), DefaultValue: each.default }));

define("ReflectionService", {
  approximated: {
    GetClass: (_, name, filter) => classesMatching(filter, name)[0],
    GetClasses: (_, filter) => classesMatching(filter),
    GetPropertiesOfClass: membersAs("property", (member) => ({
      Serialized: member.serialized !== undefined,
      Type: typeNamed(member.type as string, member.enumName, member.className),
      Permits: { Read: permit(member.read), Write: member.readOnly ? undefined : permit(member.write) },
    })),
    GetMethodsOfClass: membersAs("method", (member) => ({
      Parameters: parametersOf(member),
      ReturnType: typeNamed(member.returns?.[0] ?? "void"),
      CanYield: member.yields === true,
      Permits: { Call: permit(member.access) },
    })),
    GetEventsOfClass: membersAs("event", (member) => ({
      Parameters: parametersOf(member),
      Permits: { Listen: permit(member.access) },
    })),
  },
});
