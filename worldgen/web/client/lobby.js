import { beReady, post, takeOrders } from "./forms.js";
import { toast } from "./toast.js";

takeOrders(async (order) => {
  toast("Making the world…", "lasting");
  if (await post(order)) location.reload();
  else beReady();
});
