import { Camera, steer } from "./camera.js";
import { byId, make } from "./dom.js";

/** A site or a settlement, which takes the place of the map. */
export class PlanView {
  /** @type {Plan | null} */
  plan = null;
  element = byId("plan");

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    this.camera = new Camera(this.element, () => {
      this.element.firstElementChild?.setAttribute("viewBox", this.camera.box.join(" "));
    });
    this.camera.closest = 4;
    steer(this.camera, {});
    this.element.addEventListener("dragstart", (event) => event.preventDefault());
  }

  fit() {
    this.camera.fit(this.camera.limits, 1.5);
  }

  /** @param {Plan | null} plan */
  show(plan) {
    const was = this.plan;
    this.plan = plan;
    this.element.hidden = !plan;
    byId("stage").classList.toggle("planned", !!plan);
    if (!plan) return;
    this.element.style.background = plan.paper;
    if (plan.svg !== was?.svg) {
      this.element.innerHTML = plan.svg;
      const svg = /** @type {SVGSVGElement} */ (this.element.firstElementChild);
      svg.setAttribute("role", "group");
      const { width, height } = svg.viewBox.baseVal;
      const grown = `${this.camera.limits}` !== `0,0,${width},${height}`;
      this.camera.limits = [0, 0, width, height];
      if (grown || plan.key !== was?.key) this.camera.fit(plan.box ?? this.camera.limits, 1.5);
      else this.camera.moved();
    }
    for (const link of this.element.querySelectorAll("a")) {
      link.classList.toggle("chosen", link.dataset.number === `${plan.chosen}`);
    }
  }

  /** The buttons that go between the map and the plan's levels. @param {boolean} hasPlan */
  offer(hasPlan) {
    const { plan, source } = this;
    /** @param {string} name @param {boolean} pressed @param {() => void} onclick */
    const button = (name, pressed, onclick) => make("button", { ariaPressed: `${pressed}`, onclick }, name);
    const names = plan && plan.levels.length > 1 ? plan.levels : ["Plan"];
    const buttons = [
      button("Map", !plan, () => source.plan?.(false)),
      ...names.map((name, at) => button(name, plan?.level === at + 1, () => source.plan?.(true, plan ? at + 1 : 0))),
    ];
    byId("levels").replaceChildren(...(hasPlan ? [make("div", { className: "joined" }, ...buttons)] : []));
  }
}
