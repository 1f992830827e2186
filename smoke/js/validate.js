// Checks values against JSON Schemas with Ajv. Reads [{ schema, values }], and prints a line for
// each value that does not fit. It fails if a schema is not a sound one.

import { readFileSync } from "node:fs";

import Ajv from "ajv";

const ajv = new Ajv({ allErrors: true, format: "full", strictKeywords: true });
const misfits = [];
for (const { schema, values } of JSON.parse(readFileSync(0, "utf8"))) {
  const validate = ajv.compile(schema);
  for (const value of values) {
    if (!validate(value)) misfits.push(`${JSON.stringify(value)}: ${ajv.errorsText(validate.errors)}`);
  }
}
console.log(JSON.stringify(misfits));
