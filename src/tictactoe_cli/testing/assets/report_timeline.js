// The bar that marks the markers, and the frames that differ.

const MOST_MARKERS = 200;

/** Spans of the timeline, each from a step for which `starts` holds up to the next such step. */
function stretches(starts, make) {
  const firsts = golden.steps.flatMap((step, index) => (starts(step, index) ? [index] : []));
  const percent = (steps) => `${(100 * steps) / golden.steps.length}%`;
  return firsts.flatMap((first, n) => {
    const span = make(golden.steps[first]);
    if (!span) return [];
    span.style.left = percent(first);
    span.style.width = percent((firsts[n + 1] ?? golden.steps.length) - first);
    return [span];
  });
}

function drawTimeline() {
  const markerOf = (step) => (step.actual ?? step.expected).marker;
  const label = (text) => element("span", { title: text });
  const markers = stretches(markerOf, (step) => label(markerOf(step)));
  find("#markers").replaceChildren(...(markers.length <= MOST_MARKERS ? markers : []));

  const kinds = [...new Set(golden.steps.flatMap((step) => step.changes))];
  const lanes = kinds.map((kind) => {
    const has = (step) => step?.changes.includes(kind);
    const starts = (step, index) => has(step) !== has(golden.steps[index - 1]);
    const lane = element("div");
    for (const span of stretches(starts, (step) => has(step) && element("span", { className: kind }))) {
      lane.append(span);
    }
    return lane;
  });
  find("#track").replaceChildren(...lanes);
  find("#track-legend").replaceChildren(...kinds.map((kind) => element("span", { className: kind }, kind)));
  find("#scrubber").max = golden.steps.length - 1;
}
