export const pullingSettings = {};
