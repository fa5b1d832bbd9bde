const steps = [...document.querySelectorAll("details.step")];
const [oneAtATime, nextStep, showAll] = document.querySelectorAll(".lda-controls button");
const firstClosed = () => steps.find((step) => !step.open);

function update() {
  const finished = !firstClosed();
  oneAtATime.hidden = !finished;
  nextStep.hidden = showAll.hidden = finished;
  // The answer in brief and the figures would give the steps away.
  document.body.classList.toggle("stepping", steps.length > 0 && !steps.at(-1).open);
}

function setAll(open) {
  for (const step of steps) step.open = open;
  update();
}

oneAtATime.onclick = () => {
  setAll(false);
  nextStep.focus();
};
showAll.onclick = () => setAll(true);
nextStep.onclick = () => {
  const step = firstClosed();
  step.open = true;
  update();
  step.scrollIntoView({ behavior: "smooth" });
};
for (const step of steps) step.ontoggle = update;
addEventListener("beforeprint", () => setAll(true));
document.querySelector(".lda-controls").hidden = false;
update();
