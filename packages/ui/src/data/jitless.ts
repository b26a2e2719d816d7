import { z } from "zod";

// Otherwise zod tries `new Function` when its first schema is made, which the content security policy reports.
z.config({ jitless: true });
