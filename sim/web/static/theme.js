"use strict";
// Before the page is drawn, so that it never flashes in the other theme.
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
addEventListener("themechange", () => (localStorage.theme = document.documentElement.dataset.theme));
