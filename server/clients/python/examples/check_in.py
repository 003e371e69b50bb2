import os

from daybit import Daybit

with Daybit(os.environ["DAYBIT_URL"], os.environ["DAYBIT_API_KEY"]) as daybit:
    outcome = daybit.check_in("42", zone="Asia/Shanghai")

state = outcome.state
print(f"streak {state.streak.current}, earned {outcome.reward.points}, points {state.points}")
