import * as z from 'zod';

export const schedulingSettings = {
  autoApproveToSlots: z.boolean().default(false),
};
