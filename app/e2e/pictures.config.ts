import config from "./playwright.config.js";

export default { ...config, testMatch: "pictures.ts", timeout: 300_000 };
