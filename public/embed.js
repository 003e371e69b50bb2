// Defines <daybit-calendar token="..." track="spring" lang="zh" theme="dark" week-start="6">.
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
  const LOOK = ["lang", "theme", "week-start"];
  // No event tells of a change to a CSS variable, which any style sheet or ancestor can make.
  const STYLE_POLL_MS = 250;
  // A frame's greeting can arrive a little after its load event.
  const GREETING_MS = 1000;
  // The wait before a silent frame is loaded again doubles each time.
  const FIRST_RETRY_MS = 1000;
  const LONGEST_RETRY_MS = 30_000;

  // A host's policy may forbid a style element, but does not govern this.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { display: block }
    :host([hidden]) { display: none !important }
    iframe { display: block; width: 100%; height: 44rem; border: 0 }`);

  /** A page of any origin may load an image, so this tells a refusal from an outage. */
  function isServerUp() {
    const image = new Image();
    image.src = new URL(`icon.svg?${Math.random()}`, page).href;
    return image.decode().then(
      () => true,
      () => false,
    );
  }

  class DaybitCalendar extends HTMLElement {
    static observedAttributes = ["token", "track", ...LOOK];

    #frame = document.createElement("iframe");
    #listener = this.#receive.bind(this);
    #isReady = false;
    /** @type {string | null} */
    #loadedTrack = null;
    /** @type {string | undefined} */
    #lastSetup;
    /** @type {ReturnType<typeof setInterval> | undefined} */
    #poll;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    #retry;
    #retryMs = FIRST_RETRY_MS;
    /** @type {string | undefined} */
    #lastSilence;
    /** @type {string | undefined} */
    #lastAnnounced;

    constructor() {
      super();
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [sheet];
      shadow.append(this.#frame);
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
      // The address is set once: each change would add an entry to the host's history.
      if (!this.#frame.src) {
        this.#frame.src = this.#nextAddress();
        this.#frame.addEventListener("load", () => {
          clearTimeout(this.#retry);
          this.#retry = setTimeout(() => this.#handleSilence(), GREETING_MS);
        });
      }
      addEventListener("message", this.#listener);
      this.#poll = setInterval(() => this.#setUp(), STYLE_POLL_MS);
      this.attributeChangedCallback();
    }

    disconnectedCallback() {
      this.#isReady = false;
      // Once it is put back, the frame loads its first address again.
      this.#loadedTrack = new URL(this.#frame.src).searchParams.get("track");
      clearInterval(this.#poll);
      clearTimeout(this.#retry);
      removeEventListener("message", this.#listener);
    }

    /** Where the frame is about to be loaded from. */
    #nextAddress() {
      const address = new URL(`?${this.#look()}`, page);
      this.#loadedTrack = this.getAttribute("track");
      if (this.#loadedTrack) address.searchParams.set("track", this.#loadedTrack);
      return address.href;
    }

    /** Another track is another calendar. */
    #followTrack() {
      if (!this.#frame.src || this.getAttribute("track") === this.#loadedTrack) return;
      this.#reload();
    }

    /** Replacing the address adds nothing to the host's history. */
    #reload() {
      clearTimeout(this.#retry);
      this.#isReady = false;
      this.#frame.contentWindow?.location.replace(this.#nextAddress());
    }

    /** The attributes that choose the look, as the frame's query. */
    #look() {
      const query = new URLSearchParams();
      for (const name of LOOK) {
        const value = this.getAttribute(name);
        if (value) query.set(name.replace("-", "_"), value);
      }
      return query.toString();
    }

    attributeChangedCallback() {
      if (!this.isConnected) return;
      this.#followTrack();
      this.#frame.title =
        this.title || (this.lang.startsWith("zh") ? "签到日历" : "Check-in calendar");
      // A frame whose colour scheme differs from its element's gets an opaque background.
      const theme = this.getAttribute("theme");
      this.#frame.style.colorScheme = theme === "light" || theme === "dark" ? theme : "light dark";
      this.#setUp();
    }

    /** Sends the frame its token and looks, unless it has them. */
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
        look: this.#look(),
        variables: Object.fromEntries(values),
      };
      const setup = JSON.stringify(message);
      if (setup === this.#lastSetup) return;
      this.#lastSetup = setup;
      this.#frame.contentWindow?.postMessage(message, page.origin);
    }

    /** A frame that did not load, or that the browser has blocked, cannot say so itself. */
    async #handleSilence() {
      if (this.#isReady) return;
      const code = (await isServerUp()) ? "origin_not_listed" : "unreachable";
      if (!this.isConnected || this.#isReady) return;
      // A server that has only just come back looks like a refusal, until the next load.
      const hasJustComeBack = this.#lastSilence === "unreachable" && code !== "unreachable";
      if (!hasJustComeBack && code !== this.#lastAnnounced) {
        this.#lastAnnounced = code;
        this.#announce("daybit-problem", { code });
      }
      this.#lastSilence = code;
      this.#retry = setTimeout(() => this.#reload(), this.#retryMs);
      this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    }

    /**
     * @param {string} name
     * @param {unknown} detail
     */
    #announce(name, detail) {
      this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
    }

    /** @param {MessageEvent} event */
    #receive({ source, origin, data }) {
      if (source !== this.#frame.contentWindow || origin !== page.origin) return;
      if (data.daybit === "ready") {
        this.#isReady = true;
        clearTimeout(this.#retry);
        this.#retryMs = FIRST_RETRY_MS;
        this.#lastAnnounced = undefined;
        this.#lastSetup = undefined;
        this.#setUp();
      } else if (data.daybit === "gone") {
        this.#isReady = false;
      } else if (data.daybit === "height") {
        this.#frame.style.height = `${Number(data.detail)}px`;
      } else if (data.daybit === "outcome" && data.detail.new) {
        const isToday = data.detail.day === data.detail.state.today;
        this.#announce(isToday ? "daybit-check-in" : "daybit-make-up", data.detail);
      } else if (data.daybit === "outcome") {
        this.#announce("daybit-change", data.detail.state);
      } else if (data.daybit === "change") {
        this.#announce("daybit-change", data.detail);
      } else if (data.daybit === "problem") {
        this.#announce("daybit-problem", { code: data.detail });
      }
    }
  }

  if (!customElements.get("daybit-calendar")) {
    customElements.define("daybit-calendar", DaybitCalendar);
  }
})();
