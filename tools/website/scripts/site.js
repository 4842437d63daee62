// The site's entry. `mount` brings a page to life: the first, and each that moving.js swaps in.

import { mountChoices } from "./choices.js";
import { mountExercises } from "./exercises.js";
import { mountExplorers } from "./explorers.js";
import { mountLayout } from "./layout.js";
import { keepPythonBetweenPages } from "./moving.js";
import { mountDownloads } from "./notebook.js";
import { mountProgress } from "./progress.js";
import { wakeIfUsedBefore } from "./python.js";
import { mountSearch } from "./search.js";
import { startPage } from "./store.js";
import { mountWork } from "./work.js";

function mount() {
  startPage();
  mountExplorers();
  mountChoices();
  mountExercises();
  mountProgress();
  mountDownloads();
  mountWork();
  mountSearch();
  mountLayout();
  if (document.querySelector(".lesson, .home")) wakeIfUsedBefore();
}

mount();
keepPythonBetweenPages(mount);
