// The MediaWiki gadget: warns while a page like an existing one is written, and marks duplicates on Special:NewPages.
// It holds no secret. Where mergewise needs logins, each editor gets a key of their own through its login window.
(() => {
  "use strict";

  const SERVER = new URL("..", document.currentScript.src);
  const LOOK_EVERY_MS = 700;
  const LOOKS_BEFORE_RETRY = 20;
  const WARNINGS = 3;
  const TITLES_AT_ONCE = 50;
  // Pages in these namespaces are no articles: File, MediaWiki, Template and Category.
  const OTHER_NAMESPACES = [6, 8, 10, 14];
  const STYLE = `
    /* VisualEditor fades and disables whatever is outside the text. */
    #mergewise-notice { opacity: 1; pointer-events: auto; }
    .mergewise-box {
      margin: 0.5em 0; padding: 0.6em 1em; border: 1px solid var(--border-color-warning, #ab7f2a); border-radius: 2px;
      background: var(--background-color-warning-subtle, #fdf2d5); color: var(--color-base, #202122);
    }
    .mergewise-box.mergewise-quiet {
      border-color: var(--border-color-subtle, #c8ccd1); background: var(--background-color-neutral-subtle, #f8f9fa);
    }
    .mergewise-mark {
      padding: 0.1em 0.4em; border-radius: 2px;
      background: var(--background-color-warning-subtle, #fdf2d5); color: var(--color-base, #202122);
    }`;

  class NeedsLogin extends Error {}

  // Strings become text nodes, so nothing that mergewise sends is ever read as markup.
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  const keyName = () => `mergewise-key ${SERVER} ${mw.config.get("wgUserName")}`;
  const percent = (page) => `${Math.min(99, Math.round(100 * page.score))}%`;

  function link(page, properties) {
    const href = /^https?:\/\//i.test(page.url) ? page.url : mw.util.getUrl(page.title);
    return element("a", { href, ...properties }, element("bdi", {}, page.title || page.id));
  }

  async function ask(path, body) {
    const key = mw.storage.get(keyName());
    const reply = await fetch(new URL(path, SERVER), {
      method: "POST",
      credentials: "omit",
      headers: { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${key}` }) },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(30000),
    });
    if (reply.status === 401) throw new NeedsLogin();
    if (!reply.ok) throw new Error(`it answered ${reply.status}`);
    return (await reply.json()).results;
  }

  function logIn(then) {
    const page = new URL(`mediawiki/connect?${new URLSearchParams({ origin: location.origin })}`, SERVER);
    const popup = window.open(page, "mergewise", "popup,width=520,height=560");
    window.addEventListener("message", function receive({ source, origin, data }) {
      if (source !== popup || origin !== SERVER.origin || !data?.mergewiseKey) return;
      window.removeEventListener("message", receive);
      mw.storage.set(keyName(), data.mergewiseKey);
      popup.close();
      then();
    });
  }

  // A failure is shown, since silence would pass for "no duplicates".
  function failureBox(error, retry) {
    const box = element("div", { className: "mergewise-box mergewise-quiet" });
    if (error instanceof NeedsLogin) {
      const button = element("button", { type: "button", onclick: () => logIn(retry) }, "Log in to mergewise");
      box.append(button, " to be warned of duplicate pages.");
    } else {
      box.append(`mergewise could not look for duplicates (${error.message}).`);
    }
    return box;
  }

  function warningBox(pages) {
    const heading = pages.length > 1 ? "Pages like this exist. " : "A page like this exists. ";
    const items = pages.map((page) =>
      element(
        "li",
        {},
        // In a new tab, so that the draft is not lost.
        link(page, { target: "_blank", rel: "noopener" }),
        ` (${percent(page)} likely): ${page.reason}`,
      ),
    );
    return element(
      "div",
      // VisualEditor cancels the clicks that reach it from outside the text.
      { className: "mergewise-box", onclick: (event) => event.stopPropagation() },
      element("strong", {}, heading),
      "Consider adding your text there instead.",
      element("ul", {}, ...items),
    );
  }

  // The place for messages, which a screen reader announces.
  const noticeArea = () => element("div", { id: "mergewise-notice", role: "status", lang: "en", dir: "ltr" });

  function currentDraft() {
    const surface = window.ve?.init?.target?.getSurface?.();
    if (surface?.getMode() === "visual") {
      return { format: "text", text: surface.getModel().getDocument().data.getText(true) };
    }
    // Editors that replace the text box, such as CodeMirror, answer through `textSelection`.
    const box = $("#wpTextbox1");
    return { format: "wikitext", text: box.length ? box.textSelection("getContents") : "" };
  }

  // Looking at the text, rather than listening to keys, works with every editor. It asks once the typing pauses.
  function watchDraft() {
    const notice = noticeArea();
    const title = mw.config.get("wgPageName").replaceAll("_", " ");
    document.getElementById("mw-content-text").before(notice);
    let seen, asked, shown;
    let looksToRetry = 0;

    function show(what, box) {
      if (what !== shown) notice.replaceChildren(...(box ? [box] : []));
      shown = what;
    }

    async function look() {
      const draft = currentDraft();
      if (looksToRetry && !--looksToRetry) asked = undefined;
      if (draft.text === seen && draft.text !== asked) {
        asked = draft.text;
        try {
          const pages = asked.trim() ? await ask(`api/v1/check?limit=${WARNINGS}`, { title, ...draft }) : [];
          show(JSON.stringify(pages), pages.length && warningBox(pages));
        } catch (error) {
          show(error.message, failureBox(error, () => (asked = undefined)));
          if (!(error instanceof NeedsLogin)) looksToRetry = LOOKS_BEFORE_RETRY;
        }
      }
      seen = draft.text;
      setTimeout(look, LOOK_EVERY_MS);
    }
    look();
  }

  function markNewPages() {
    const notice = noticeArea();
    const rows = new Map([...document.querySelectorAll("a.mw-newpages-pagename")].map((a) => [a.title, a.closest("li")]));
    const titles = [...rows.keys()];
    rows.get(titles[0])?.parentElement.before(notice);

    async function mark() {
      notice.replaceChildren();
      try {
        while (titles.length) {
          const found = await ask("mediawiki/duplicates", { titles: titles.slice(0, TITLES_AT_ONCE) });
          titles.splice(0, TITLES_AT_ONCE);
          for (const { title, duplicate } of found) {
            const properties = { className: "mergewise-mark", title: duplicate.reason, lang: "en" };
            const odds = duplicate.score >= 0.5 ? "Likely" : "Possible";
            const words = [`${odds} duplicate of `, link(duplicate), ` (${percent(duplicate)})`];
            rows.get(title).append(" ", element("span", properties, ...words));
          }
        }
      } catch (error) {
        notice.replaceChildren(failureBox(error, mark));
      }
    }
    mark();
  }

  function isNewArticle() {
    const namespace = mw.config.get("wgNamespaceNumber");
    return (
      mw.config.get("wgArticleId") === 0 &&
      mw.config.get("wgPageContentModel") === "wikitext" &&
      namespace >= 0 &&
      namespace % 2 === 0 &&
      !OTHER_NAMESPACES.includes(namespace)
    );
  }

  const work = mw.config.get("wgCanonicalSpecialPageName") === "Newpages" ? markNewPages : isNewArticle() && watchDraft;
  if (work) {
    $.when(mw.loader.using(["mediawiki.util", "mediawiki.storage", "jquery.textSelection"]), $.ready).then(() => {
      mw.util.addCSS(STYLE);
      work();
    });
  }
})();
