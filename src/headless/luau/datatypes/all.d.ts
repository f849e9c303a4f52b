/** The datatypes whose constructors roblox-ts does not know. */
declare const datatypes: { SharedTable: { new: () => SharedTable }; SecurityCapabilities: { new: () => object } };
export = datatypes;
