// The left column: which list, its search and filter, and the list itself.

import { ActionButton } from "../ActionButtons";
import { Link } from "../parts/buttons";
import { Working } from "../parts/Working";
import { counted } from "../parts/words";
import { matter, rows, surveying } from "../state/matter";
import { progress } from "../state/notices";
import { survey } from "../state/opening";
import { countOf, entries, facets, filter, narrowed, search, type View, view, widen } from "../state/queue";
import { select } from "../state/selection";
import { List } from "./List";

function Tab({ list, name, count }: { list: View; name: string; count?: number }) {
  const choose = () => {
    view.value = list;
  };
  return (
    <button type="button" data-list={list} aria-pressed={view.value === list} onClick={choose}>
      {name}
      {count !== undefined && <b>{count.toLocaleString("en")}</b>}
    </button>
  );
}

function Filter() {
  const wanted = filter.value;
  return (
    <select
      id="filter"
      aria-label="Filter the citations"
      class={wanted ? "in-use" : ""}
      value={JSON.stringify(wanted)}
      onChange={(event) => {
        filter.value = JSON.parse(event.currentTarget.value);
      }}
    >
      <option value="null">{wanted ? "No filter" : "Filter"}</option>
      {[...facets.value].map(([label, counts]) => (
        <optgroup key={label} label={label}>
          {[...counts].map(([value, count]) => (
            <option key={value} value={JSON.stringify({ label, value })}>
              {value} ({count})
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}

/** Says what the search and filter hide, so that a short list is never taken for the whole. */
function Narrowed() {
  const { all, passing } = countOf(view.value);
  return (
    <p class="narrowed" role="status">
      <span>
        Showing {passing.toLocaleString("en")} of {all.toLocaleString("en")}
      </span>
      <Link name="widen" onClick={widen}>
        Clear
      </Link>
    </p>
  );
}

export function Queue() {
  const acceptable = rows.value.filter((row) => row.acceptable).length;
  const hasChanges = countOf("changed").all > 0 || view.value === "changed";
  const earlier = matter.value?.earlierDraft;
  const openFirst = (event: KeyboardEvent) => {
    const first = entries.value.find((entry) => entry.kind === "citation") ?? entries.value[0];
    if (!first || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    select(first);
    document.getElementById("queue")?.focus();
  };
  return (
    <nav class="queue" aria-label="Citations">
      <div class="tabs">
        <Tab
          list="attention"
          name={hasChanges ? "Attention" : "Needs attention"}
          count={countOf("attention").passing}
        />
        <Tab list="brief" name="All" count={hasChanges ? undefined : countOf("brief").passing} />
        <Tab list="source" name={hasChanges ? "Source" : "By source"} />
        {hasChanges && <Tab list="changed" name="Changed" count={countOf("changed").passing} />}
      </div>
      <search>
        <input
          id="search"
          type="text"
          aria-label="Search the citations"
          placeholder="Search"
          value={search.value}
          onInput={(event) => {
            search.value = event.currentTarget.value;
          }}
          onKeyDown={openFirst}
        />
        <Filter />
      </search>
      {narrowed.value && <Narrowed />}
      <List />
      <Working task="open" />
      <Working task="survey" />
      {surveying.value && !progress.value.survey && <p class="working">Checking passages and quotations…</p>}
      {!surveying.value && !matter.value?.surveyed && (
        <p class="working">
          Some passages have not been looked for. <Link onClick={survey}>Go on</Link>
        </p>
      )}
      {earlier && (
        <footer>
          <p class="quiet">{earlier} has verdicts on many of these citations.</p>
          <ActionButton action="carry_here">Carry them to this draft</ActionButton>
        </footer>
      )}
      {acceptable > 1 && (
        <footer>
          <ActionButton action="accept_all">Accept {counted(acceptable, "match", "matches")}…</ActionButton>
        </footer>
      )}
    </nav>
  );
}
