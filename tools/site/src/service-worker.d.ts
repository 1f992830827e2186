/** What `service_worker.rs` writes above `service-worker.js`. */
declare const SITE: {
  /** The paths of the files to keep beside the page. */
  assets: string[];
  /** The path of the script that this deployment's page starts with. */
  entry: string;
};

/** Static routing, which TypeScript's own definitions lack. */
interface ExtendableEvent {
  addRoutes?(rules: { condition: { urlPattern: string }; source: "network" }[]): Promise<void>;
}
