// Checks a vercel.json, or the config.json of a build on Vercel, with Vercel's own routing library.
// Then prints, for each of `paths`, the headers and the destination that its routes give.
import { json } from "node:stream/consumers";
import routing from "@vercel/routing-utils";
import Ajv from "ajv";

const { config, paths } = /** @type {{config: any, paths: string[]}} */ (await json(process.stdin));

const ajv = new Ajv();
for (const key of ["headers", "redirects", "rewrites", "routes"]) {
  if (key in config && !ajv.validate(routing[`${key}Schema`], config[key])) {
    throw new Error(`${key}: ${ajv.errorsText()}`);
  }
}
const { routes, error } = routing.getTransformedRoutes(config);
if (error) throw error;

/** @param {string} path */
function follow(path) {
  const headers = {};
  for (const route of routes ?? []) {
    if (routing.isHandler(route) || !new RegExp(route.src).test(path)) continue;
    Object.assign(headers, route.headers);
    if (!route.continue) {
      const destination = route.dest && path.replace(new RegExp(route.src), route.dest);
      return { headers, destination, status: route.status };
    }
  }
  return { headers };
}

console.log(JSON.stringify(Object.fromEntries(paths.map((path) => [path, follow(path)]))));
