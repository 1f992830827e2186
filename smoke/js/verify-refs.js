// Checks refs with an SD-JWT library that shares no code with Attestry. Reads { refs, keys }, with
// a JWK Set for each agency, and prints each ref's disclosed claims, or { error }.

import { createHash, createPublicKey, verify } from "node:crypto";
import { readFileSync } from "node:fs";

import { SDJwtInstance } from "@sd-jwt/core";

const { refs, keys } = JSON.parse(readFileSync(0, "utf8"));

/** @param {string} signed @param {string} signature */
function verifier(signed, signature) {
  const [header, claims] = signed.split(".").map((part) => JSON.parse(Buffer.from(part, "base64url").toString()));
  const key = keys[claims.iss].keys.find((/** @type {{kid: string}} */ it) => it.kid === header.kid);
  return verify(null, Buffer.from(signed), createPublicKey({ key, format: "jwk" }), Buffer.from(signature, "base64url"));
}

/** @param {string | ArrayBuffer} data */
function hasher(data) {
  return createHash("sha256").update(typeof data === "string" ? data : new Uint8Array(data)).digest();
}

const library = new SDJwtInstance({ verifier, hasher });

/** @param {string} ref */
function check(ref) {
  return library.verify(ref).then(
    ({ payload }) => payload,
    (error) => ({ error: String(error) }),
  );
}

console.log(JSON.stringify(await Promise.all(refs.map(check))));
