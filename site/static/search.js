// Put the lessons that teach a topic ahead of Sphinx's own results, which favour the API's names.
// A lesson teaches what its title, its headings and the glossary's links to it name.
(() => {
  const WEIGHTS = { title: 5, term: 4, heading: 1.2, mention: 0.5, usage: 2 };
  const SURE = 1.5; // more than headings and shared words give
  const LEADING = 3; // how many lessons go first
  const FIRST = 1000; // above any of Sphinx's scores
  const MENTIONED = 6; // above its score for a word in the text, and below that for a title or a name
  const FILLER = /^(an?|the|of|and|to|in|is|are|do|does|i|my|what|how|why|vs|versus|s)$/;

  // Case, hyphens, endings and British or American spelling make no difference.
  const stemmer = new Stemmer();
  const words = (text) =>
    (text.normalize("NFKC").toLowerCase().replaceAll("×", "x").match(/[\p{L}\p{N}]+/gu) ?? [])
      .filter((word) => !FILLER.test(word))
      .map((word) => word.replace(/(?<=...)is(?=e|ing|ation)/, "iz").replace(/(?<=...)our/, "or"))
      .map((word) => stemmer.stemWord(word).replace(/(?<=...)(ic|anc)$/, ""));

  // Count the places where `part` is in `whole`. Spaces do not matter, so "holdout" is "hold-out".
  const count = (part, whole) => {
    const wanted = part.join("");
    return whole.filter((_, i) => {
      let run = "";
      while (i < whole.length && run.length < wanted.length) run += whole[i++];
      return wanted && run === wanted;
    }).length;
  };

  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
  for (const lesson of LESSONS) {
    lesson.sections.forEach((part) => (part.words = words(`${part.heading} ${part.text}`)));
    lesson.words = [...lesson.terms.map(words), ...lesson.sections.map((part) => part.words)].flat();
  }

  // Each word's share of a query. One that few lessons use says more than "error" or "test" does.
  const sharesOf = (query) => {
    const using = (word) => LESSONS.filter((lesson) => lesson.words.includes(word)).length;
    const rarity = query.map((word) => Math.log(1 + LESSONS.length / (using(word) + 1)));
    return rarity.map((each) => each / sum(rarity));
  };

  // How well a name fits the query: 1 if they are the same, and less if they only share words.
  const fit = (query, shares, text) => {
    const name = words(text);
    const [asked, named] = [query.join(""), name.join("")];
    if (!asked || !named) return 0;
    if (asked === named) return 1;
    const shortened = (from) => name.map((word, i) => (i < from ? word : word[0])).join("");
    if (name.slice(1).some((_, from) => shortened(from) === asked)) return 0.7; // "nested CV"
    if (count(query, name) || (asked.length > 3 && named.startsWith(asked))) {
      return (0.7 * asked.length) / named.length;
    }
    const shared = shares.filter((_, i) => name.includes(query[i]));
    return (0.5 * sum(shared) ** 2 * shared.length) / name.length;
  };

  const rank = (query, shares, lesson) => {
    const best = (names) => Math.max(0, ...names.map((name) => fit(query, shares, name)));
    const topic = lesson.title.replace(/^\d+ · /, "");
    const title = best([topic, ...topic.split(" and ")]);
    const isTerm = (word) => lesson.terms.some((term) => `${words(term)}` === word);
    const term = query.length > 1 && query.every(isTerm) ? 1 : best(lesson.terms);
    const sections = lesson.sections.map((section, i) => ({
      ...section,
      fit: i ? best([section.heading]) : 0,
      mentions: count(query, section.words),
    }));
    const [place] = sections.sort((a, b) => b.fit - a.fit || b.mentions - a.mentions);
    const named = WEIGHTS.title * title + WEIGHTS.term * term + WEIGHTS.heading * place.fit;

    const mentions = count(query, lesson.words);
    const uses = query.map((word) => count([word], lesson.words));
    const usage = sum(uses.map((times, i) => (shares[i] * times) / (times + 4)));
    return {
      named,
      weight: named + WEIGHTS.mention * Math.log1p(mentions) + WEIGHTS.usage * usage,
      hasAll: mentions || uses.every(Boolean),
      link:
        title > 0.2 || place.id === lesson.sections[0].id
          ? [lesson.name, lesson.title, ""]
          : [lesson.name, `${lesson.title} > ${place.heading}`, `#${place.id}`],
    };
  };

  // Sphinx's results are [page, title, anchor, description, score, file, kind], with the best last.
  const sphinx = Search._performSearch;
  Search._performSearch = (text, ...rest) => {
    const [query, found] = [words(text), sphinx(text, ...rest)];
    const shares = sharesOf(query);
    const ranked = LESSONS.map((lesson) => rank(query, shares, lesson))
      .filter(({ weight }) => weight)
      .sort((a, b) => b.weight - a.weight);
    // A query that is typed as code, or is in another page's title, may be meant for that.
    const meant = found.filter(([page, title, anchor, , , , kind]) =>
      kind === "object"
        ? /[._]/.test(text)
        : !anchor && !LESSONS.some(({ name }) => name === page) && count(query, words(title)),
    );
    meant.forEach((result) => (result[4] += FIRST / 2));
    const isTopic = ranked.some(({ named, hasAll }) => named > (hasAll && !meant.length ? 0 : SURE));
    const ours = ranked.flatMap(({ link, weight, hasAll }, i) => {
      const base = isTopic && i < LEADING ? FIRST : hasAll ? MENTIONED : 0;
      return base || i < LEADING ? [[...link, null, base + weight, "", "text"]] : [];
    });
    const others = found.filter(([page]) => !ranked.some(({ link }) => link[0] === page));
    return [...others, ...ours.reverse()].sort((a, b) => a[4] - b[4]);
  };
})();
