// Given a list of files in base64url, prints their total size: plain, with Brotli and with gzip.
import { json } from "node:stream/consumers";
import { brotliCompressSync, gzipSync } from "node:zlib";

const texts = /** @type {string[]} */ (await json(process.stdin));
const files = texts.map((text) => Buffer.from(text, "base64url"));

/** @param {(file: Buffer) => Buffer} pack */
const total = (pack) => files.reduce((sum, file) => sum + pack(file).length, 0);

const [plain, brotli, gzip] = [total((file) => file), total(brotliCompressSync), total(gzipSync)];
console.log(JSON.stringify({ plain, brotli, gzip }));
