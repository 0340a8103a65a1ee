import "sightline/embed";

window.element = document.querySelector("sightline-copilot");
window.cart = [];
window.removeTool = element.registerTool("add_to_cart", {
  description: "Add to the cart",
  parameters: { type: "object", properties: { count: { type: "integer", minimum: 1 } }, required: ["count"] },
  execute: ({ count }) => cart.push(count),
  render: ({ status, args }) => `<b>${args.count}</b> ${status}`,
});
element.addContext({ description: "The cart", value: () => `${cart.length} lines` });
