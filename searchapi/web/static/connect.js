// Hands the gadget its key. The browser delivers it only if the window that opened this one has the wiki's origin.
const { key, origin } = document.getElementById("handover").dataset;
window.opener?.postMessage({ mergewiseKey: key }, origin);
