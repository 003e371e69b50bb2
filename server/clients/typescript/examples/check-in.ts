import { Daybit } from "daybit";

const daybit = new Daybit({
  url: process.env.DAYBIT_URL,
  apiKey: process.env.DAYBIT_API_KEY,
});

const { reward, state } = await daybit.user("42").checkIn({ zone: "Asia/Shanghai" });
console.log(`streak ${state.streak.current}, earned ${reward.points}, points ${state.points}`);
