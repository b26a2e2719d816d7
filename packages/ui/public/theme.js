// A file of its own that blocks the first paint, because the content security policy allows no inline script.
document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("railyard.theme") ?? '"system"');
