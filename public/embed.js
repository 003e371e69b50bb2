// Defines <daybit-calendar token="..." lang="zh" theme="dark" week-start="6">.
// The token travels by postMessage, so it is in no URL and needs no third-party cookie.
(() => {
  // A module script has no currentScript.
  const source = document.currentScript ?? document.querySelector("script[src$='/embed.js']");
  const page = new URL("embed", /** @type {HTMLScriptElement} */ (source).src);
  const VARIABLES = [
    "font",
    "radius",
    "page",
    "card",
    "line",
    "text",
    "muted",
    "accent",
    "on-accent",
    "run",
    "checked",
    "on-checked",
    "frozen",
    "on-frozen",
    "danger",
  ];

  class DaybitCalendar extends HTMLElement {
    static observedAttributes = ["token", "lang", "theme", "week-start"];

    #frame = document.createElement("iframe");
    #listener = this.#receive.bind(this);
    #isReady = false;

    constructor() {
      super();
      Object.assign(this.#frame.style, {
        display: "block",
        width: "100%",
        height: "44rem",
        border: "0",
      });
      this.attachShadow({ mode: "open" }).append(this.#frame);
    }

    /** @returns {string} */
    get token() {
      return this.getAttribute("token") ?? "";
    }

    /** @param {string} token */
    set token(token) {
      this.setAttribute("token", token);
    }

    connectedCallback() {
      // A token that was assigned before this script ran is a plain property, which hides the
      // accessor.
      if (Object.hasOwn(this, "token")) {
        const { token } = this;
        Reflect.deleteProperty(this, "token");
        this.token = token;
      }
      this.style.display ||= "block";
      addEventListener("message", this.#listener);
      this.attributeChangedCallback();
    }

    disconnectedCallback() {
      this.#isReady = false;
      removeEventListener("message", this.#listener);
    }

    #frameUrl() {
      const url = new URL(page);
      for (const name of ["lang", "theme", "week-start"]) {
        const value = this.getAttribute(name);
        if (value) url.searchParams.set(name.replace("-", "_"), value);
      }
      return url.href;
    }

    attributeChangedCallback() {
      if (!this.isConnected) return;
      this.#frame.title =
        this.title || (this.lang.startsWith("zh") ? "签到日历" : "Check-in calendar");
      // A frame whose colour scheme differs from its element's gets an opaque background.
      const theme = this.getAttribute("theme");
      this.#frame.style.colorScheme = theme === "light" || theme === "dark" ? theme : "light dark";
      const url = this.#frameUrl();
      if (this.#frame.src !== url) {
        this.#isReady = false;
        this.#frame.src = url;
      }
      this.#setUp();
    }

    #setUp() {
      if (!this.#isReady) return;
      const style = getComputedStyle(this);
      const values = VARIABLES.map((name) => [
        `--daybit-${name}`,
        style.getPropertyValue(`--daybit-${name}`),
      ]);
      const message = {
        daybit: "setup",
        token: this.token || undefined,
        variables: Object.fromEntries(values),
      };
      this.#frame.contentWindow?.postMessage(message, page.origin);
    }

    /** @param {MessageEvent} event */
    #receive({ source, origin, data }) {
      if (source !== this.#frame.contentWindow || origin !== page.origin) return;
      /** @type {(name: string, detail: unknown) => boolean} */
      const announce = (name, detail) =>
        this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));
      if (data.daybit === "ready") {
        this.#isReady = true;
        this.#setUp();
      } else if (data.daybit === "height") {
        this.#frame.style.height = `${Number(data.detail)}px`;
      } else if (data.daybit === "outcome" && data.detail.new) {
        const isToday = data.detail.day === data.detail.state.today;
        announce(isToday ? "daybit-check-in" : "daybit-make-up", data.detail);
      } else if (data.daybit === "problem") {
        announce("daybit-problem", { code: data.detail });
      }
    }
  }

  if (!customElements.get("daybit-calendar")) {
    customElements.define("daybit-calendar", DaybitCalendar);
  }
})();
