import * as z from 'zod';

// zod would otherwise try `eval`, which the content security policy forbids and reports.
z.config({ jitless: true });
