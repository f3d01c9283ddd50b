export const schedulingSettings = {};
