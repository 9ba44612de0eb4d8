// Added to a copy of a report by tests/system/report.c. It uses the page as a reader would, and
// leaves what it saw in the document as JSON.
window.addEventListener("load", () => {
  const textOf = (id) => document.getElementById(id).textContent;
  const charts = document.getElementById("traces");
  charts.scrollIntoView();

  // The event goes to whatever is on top at that place, as a real one would.
  function pointer(type, share, buttons = 0) {
    const box = charts.getBoundingClientRect();
    const [clientX, clientY] = [box.left + 150 + share * (box.width - 158), box.top + 200];
    document.elementFromPoint(clientX, clientY)
      .dispatchEvent(new PointerEvent(type, { clientX, clientY, buttons, bubbles: true }));
  }

  function lookAt(share) {
    pointer("pointermove", share);
    const marker = document.querySelector("#speed-map .marker");
    return {
      distance_m: parseFloat(textOf("cursor-distance")),
      delta_s: parseFloat(textOf("delta-reading-a").replace("\u2212", "-")),
      speed_kmh: parseFloat(textOf("speed-reading-b")),
      marker: `${marker.getAttribute("cx")} ${marker.getAttribute("cy")}`,
    };
  }

  function choose(id, text) {
    const select = document.getElementById(id);
    select.value = [...select.options].find((option) => option.textContent.startsWith(text)).value;
    select.dispatchEvent(new Event("change"));
  }

  choose("lap-a", "=1+1, lap 2");
  choose("lap-b", "../x, lap 2");
  charts.scrollIntoView();
  const seen = { start: lookAt(0), middle: lookAt(0.5), end: lookAt(1) };
  seen.corners = [...document.querySelectorAll("#corners tbody tr")]
    .map((row) => 1000 * parseFloat(row.cells[8].textContent.replace("\u2212", "-")));
  pointer("pointerdown", 0.25, 1);
  pointer("pointermove", 0.5, 1);
  pointer("pointerup", 0.5);
  seen.zoomed = lookAt(0);
  document.querySelector("#races button:last-child").click();
  seen.names = [...document.querySelectorAll("#results .driver")].map((cell) => cell.textContent);
  seen.harmed = "hit" in window || document.querySelector("img") !== null;
  seen.broken = /NaN|undefined|Infinity/.test(document.querySelector("main").innerHTML);
  // In the dumped document, a URI's encoding needs no escaping of its own.
  document.body.replaceChildren(`SEEN ${encodeURIComponent(JSON.stringify(seen))} `);
});
