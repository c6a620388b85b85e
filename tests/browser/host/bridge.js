// What Tauri puts in a web view before the interface starts, over the loopback host.

window.callHost = async (name, given = null) => {
  const reply = await fetch(`http://ipc.localhost/${name}`, { method: "POST", body: JSON.stringify(given) });
  return reply.json();
};

async function listen(handler) {
  for (;;) {
    for (const payload of await window.callHost("events")) handler({ payload });
  }
}

window.__TAURI_INTERNALS__ = {
  transformCallback: (handler) => handler,
  convertFileSrc: (path, scheme) => `http://${scheme}.localhost/${encodeURIComponent(path)}`,
  async invoke(command, { handler, request }) {
    if (command === "plugin:event|listen") return void listen(handler);
    const { answer, failure } = await window.callHost(command, request);
    if (failure) throw failure;
    return answer;
  },
};

// Whatever would go to the console, where no lawyer would see it.
window.faults = [];
addEventListener("error", (event) => window.faults.push(event.message));
addEventListener("unhandledrejection", (event) => window.faults.push(JSON.stringify(event.reason)));
addEventListener("securitypolicyviolation", (event) => window.faults.push(`blocked: ${event.blockedURI}`));
