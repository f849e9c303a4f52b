// The API table as a whole, for ReflectionService.

interface ClassFacts {
  name: string;
  superclass?: string;
  subclasses: string[];
  service?: true;
  notCreatable?: true;
}

interface MemberFacts {
  name: string;
  owner: string;
  type?: string;
  enumName?: string;
  className?: string;
  read?: string;
  write?: string;
  access?: string;
  readOnly?: true;
  deprecated?: true;
  yields?: true;
  serialized?: object;
  parameters?: { name: string; type: string; default?: string }[];
  returns?: string[];
}

interface HostCalls {
  classFacts: () => ClassFacts[];
  memberFacts: (className: string, kind: string) => MemberFacts[] | undefined;
  /** Where each grapheme ends, in bytes. */
  graphemeEnds: (text: string) => number[];
  studioVersion: () => string;
}
