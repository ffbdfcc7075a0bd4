// The four site generators: how each is installed, and where its theme keeps its controls.

const python = (...packages) => `python3 -m venv . && bin/pip install --quiet ${packages.join(" ")}`;

/** `install` runs once, in an empty folder of the tool cache named after `tool`. */
export const GENERATORS = [
  {
    name: "MkDocs Material",
    tool: "mkdocs-material-9.8.3",
    install: python("mkdocs-material==9.8.3"),
    output: "site",
    page: "tokens/",
    navigatesInPlace: true,
    toDark: (page) => page.getByTitle("Switch to dark mode").click(),
  },
  {
    name: "Docusaurus",
    tool: "docusaurus-3.10.2",
    install: `echo {} > package.json && npm install --silent --ignore-scripts --save-exact \
      @docusaurus/core@3.10.2 @docusaurus/preset-classic@3.10.2 react@19.3.1 react-dom@19.3.1`,
    // Docusaurus looks for its packages beside the site.
    prepare: 'cp "$TOOL/package.json" . && ln -s "$TOOL/node_modules" .',
    output: "build",
    page: "tokens/",
    navigatesInPlace: true,
    toDark: (page) => page.getByRole("button", { name: /dark and light mode/ }).click(),
  },
  {
    name: "mdBook",
    tool: "mdbook-0.5.2",
    install: `micromamba create -qy -p "$PWD/conda" -c conda-forge mdbook=0.5.2 && ln -s conda/bin bin ||
      cargo install --locked --root . mdbook@0.5.2`,
    output: "book",
    page: "tokens.html",
    async toDark(page) {
      await page.getByRole("button", { name: "Change theme" }).click();
      await page.getByRole("menuitem", { name: "Navy" }).click();
    },
  },
  {
    name: "Sphinx with Furo",
    tool: "furo-2025.12.19",
    install: python("sphinx==9.0.4", "furo==2025.12.19"),
    output: "_build",
    page: "tokens.html",
    toDark: (page) => page.locator("button.theme-toggle:visible").click(),
  },
];
