// Generated from the OpenAPI document by `npm run generate`. Do not edit.

export interface paths {
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Says that the process is alive.
         * @description It asks no store, and it is answered even when the server is overloaded.
         */
        get: operations["healthz"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Reads the metrics, in Prometheus's text format. */
        get: operations["metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Says whether the server can take a check-in.
         * @description A check-in needs the database, but not Redis. Without Redis the answer is therefore still 200,
         *     and its `status` is `degraded`.
         */
        get: operations["readyz"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/archive": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Runs one page of an archive pass.
         * @description The pass removes old months and absent users from Redis, and applies the retention limit if
         *     there is one. `daybit archive` calls this route until `next` is null.
         */
        post: operations["archive"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/catalog": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads the catalog: the items that users can hold, and the shop's offers.
         * @description The `ETag` header of the answer holds the catalog's version. Unless the request has an API key,
         *     the offers and items that belong only to tracks that the caller cannot see are left out.
         */
        get: operations["get_catalog"];
        /**
         * Replaces the catalog.
         * @description The body has `items`, `shop`, `draws` and `points_expire`, as the configuration file does. If you
         *     leave out either of the last two, it stays as it is. Send `{}` to remove it. An item or a draw
         *     cannot be removed while something gives it, unless that is a track that has ended.
         */
        put: operations["put_catalog"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/catalog/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the versions of the catalog, with what each one changed. */
        get: operations["catalog_versions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/check-ins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Checks in up to 1,000 users.
         * @description The answer has one result for each item, in the same order. An item that is refused does not
         *     affect the others.
         */
        post: operations["check_ins"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/days-off": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists all days off, past and future. */
        get: operations["list_days_off"];
        put?: never;
        /**
         * Excuses a range of days for every user.
         * @description Use it for a holiday that lies ahead, or to forgive an outage. An excused day keeps a streak
         *     going, and spends no freeze. If the days have already ended, users get back the freezes that
         *     they spent on them.
         */
        post: operations["declare_days_off"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/days-off/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Deletes days off that have not begun.
         * @description Once their first day has begun in any time zone, the request is refused with `days_off_begun`.
         */
        delete: operations["delete_days_off"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads the feed, which has the events of all users.
         * @description A write's events are in the feed by the time that the write is answered. If you follow `next`,
         *     you see every event once. An empty page means that you have caught up. Send the same filters
         *     with every page, because `next` moves past the events that they leave out.
         *
         *     Events come in the order in which they were committed, so a restore puts old events after new
         *     ones. A cursor still works after the database is replaced by an earlier copy, as long as the
         *     servers' clocks are right. A cursor that lies ahead of the feed gets 400, because it would skip
         *     events.
         */
        get: operations["events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Exports one page of users, with all that is stored about each.
         * @description `daybit export` calls this route until `next` is null.
         */
        get: operations["export_all"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/export/installation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Exports one page of what belongs to no user's record.
         * @description `daybit export` calls this route for each part, until `next` is null.
         */
        get: operations["export_installation"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/export/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Exports every version of the rules, and the secret behind random prizes. */
        get: operations["export_rules"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the groups, including those that users have made. */
        get: operations["list_groups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/groups/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Reads a group, and how its members are doing in one track. */
        get: operations["get_group"];
        /**
         * Makes a group, or changes its name or who can see it.
         * @description A new group is hidden from its members, unless the request has `visible`.
         */
        put: operations["put_group"];
        post?: never;
        /**
         * Removes a group.
         * @description Its members keep their days. A track that has it as its `audience` is then open to nobody. The
         *     members of a large group are removed a thousand at a time, so repeat a call that was cut off.
         */
        delete: operations["delete_group"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/groups/{id}/members": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Adds up to 1,000 users to a group. */
        post: operations["add_members"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/groups/{id}/members/{user}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Adds one user to a group. */
        put: operations["add_member"];
        post?: never;
        /**
         * Takes one user out of a group.
         * @description They keep their days, also in a track that has the group as its `audience`.
         */
        delete: operations["remove_member"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Imports days from another system.
         * @description An import pays no rewards, and it is safe to repeat. It takes any number of users that fit in a
         *     body of 8 MB. A day that cannot be imported is rejected by itself, and the others go in.
         */
        post: operations["import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/import/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Takes back one page of an import.
         * @description It removes the days that the import added, except those that something else has changed since.
         *     What users have been paid stays. `daybit import --undo` calls this route until `next` is null,
         *     and it is safe to repeat.
         */
        post: operations["undo_import"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/items/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Reads how many of an item have been given, and how many are left. */
        get: operations["item_stock"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/items/{id}/codes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Adds codes to the pool of an item that has `codes = true`.
         * @description A code that daybit already knows is left out, so it is safe to repeat the request. An item holds
         *     up to a million unused codes.
         */
        post: operations["add_codes"];
        /**
         * Removes an item's unused codes.
         * @description Use it if the wrong codes were added, or if they have run past their date. Users keep the codes
         *     that they have been given.
         */
        delete: operations["remove_codes"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/leaderboard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads a leaderboard, with the users' ids.
         * @description Users whose value is 0 are left out, and so are hidden users. A streak leaves the board at the
         *     instant that it ends, with the user's freezes taken into account.
         *
         *     In a period, each write counts on the user's own date that it is for. Past periods can be read for
         *     `stats.days`.
         *
         *     The boards are updated in the background, and a request waits up to a second for that. They fall
         *     behind during a long burst of writes, such as an import, and catch up afterwards.
         *     An answer from a board that is behind has `behind`.
         */
        get: operations["leaderboard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads the user's state: their streak, their balances and one month.
         * @description An id that was never seen reads as a user with no days. Reading stores nothing.
         */
        get: operations["my_state"];
        put?: never;
        post?: never;
        /**
         * Erases the user, in all tracks.
         * @description The erasure is complete when the answer is 204. After a 503, repeat the request. Under `/v1/me`,
         *     only a guest may erase themselves.
         */
        delete: operations["my_erase"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/activities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Adds an amount to the day's progress, on a track with a goal.
         * @description The day is checked, and paid, when its amounts add up to the goal. A request that repeats an
         *     `Idempotency-Key` adds nothing.
         */
        post: operations["my_add_activity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/check-ins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Checks the user in for today.
         * @description The first check-in of the user's day pays the reward. A repeat changes nothing and pays nothing,
         *     so it is safe to retry.
         */
        post: operations["my_check_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/codes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Lists the codes that the user has been given.
         * @description A code stays in the list when its item is taken away, since daybit does not know whether it has
         *     been redeemed.
         */
        get: operations["my_codes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/days/{day}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Reads the status of one day, and the length of the streak on that day. */
        get: operations["my_day"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/draws/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Shows a draw's prizes, with the chance that the user has of each now.
         * @description It draws nothing. The chances change when a row runs out.
         */
        get: operations["my_draw_odds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Exports all that is stored about the user, in all tracks.
         * @description The answer is streamed. If a store fails midway, the JSON is cut off.
         */
        get: operations["my_export"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Lists the user's groups, and how their members are doing in one track.
         * @description It leaves out the groups that are hidden from their members, and it shows nobody's id. A page has
         *     up to 50 groups.
         */
        get: operations["my_own_groups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/leaderboard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads a leaderboard as the user sees it, with their own place.
         * @description This board shows nobody's id. It ranks only the users who have a name, or else all members of
         *     `group`. A user's token can name only a group that the user is in and can see. If the
         *     configuration has `leaderboard = false`, a user's token gets 404, but an API key is still
         *     answered.
         */
        get: operations["my_user_board"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/ledger": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Reads the user's events in all tracks, oldest first. */
        get: operations["my_ledger"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/make-ups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Checks a past day that the user missed.
         * @description A make-up uses one of the month's allowance, and charges `make_up.cost`. If the allowance or the
         *     points have run out, it uses a card instead.
         */
        post: operations["my_make_up"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/months": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Reads the user's days in a range of up to 120 months. */
        get: operations["my_months"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/nudges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Asks another member of a group to check in.
         * @description It makes the event `user.nudged` for that member. A user can nudge each other user once a day,
         *     and a repeat sends nothing. A member who has checked in, or whose day is excused, answers
         *     `nudge_not_needed`.
         */
        post: operations["my_nudge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/pauses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Pauses the user's streak for a range of days.
         * @description A paused day keeps the streak going without a check-in. The range starts today or later. A pause
         *     that the user sets counts against `pause_days_per_year`, and one that an API key sets does not.
         *     Sending the same range again changes nothing.
         */
        post: operations["my_pause"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/pauses/{from}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Ends a pause.
         * @description Today and all later days are taken out of the pause, and go back to the user's allowance. Days
         *     that have already ended stay excused.
         */
        delete: operations["my_end_pause"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/preferences": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sets the user's own goal and reminder time, exactly as `PATCH` does.
         * @description It is for clients that cannot send `PATCH`, such as WeChat mini-programs.
         */
        post: operations["my_post_preferences"];
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Sets the user's own goal and reminder time in one track.
         * @description A field that is left out keeps its value. A new goal applies to today at once, and checks it if
         *     today's amount is enough.
         */
        patch: operations["my_preferences"];
        trace?: never;
    };
    "/v1/me/purchases": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Buys an offer from the shop, for points.
         * @description A request that repeats an `Idempotency-Key` buys nothing more, and answers the same `reward`.
         *     Purchases and adjustments have separate idempotency keys, so a user cannot use up one of yours.
         */
        post: operations["my_purchase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Changes the user's settings, exactly as `PATCH` does.
         * @description It is for clients that cannot send `PATCH`, such as WeChat mini-programs.
         */
        post: operations["my_post_settings"];
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Changes the user's settings.
         * @description A field that is left out keeps its value. The fields `hidden_from_boards` and `force` need an
         *     API key, and a named key needs the scope `adjust` for them.
         */
        patch: operations["my_settings"];
        trace?: never;
    };
    "/v1/me/streak-repairs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Buys back the lost streak that the state offers as `streak_repair`.
         * @description One write freezes the missed days, takes the price, and pays the milestones and laps that the
         *     joined streak reaches. A request that repeats an `Idempotency-Key` changes nothing.
         */
        post: operations["my_repair_streak"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/summary": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Sums up a range of dates, such as a year. */
        get: operations["my_summary"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/tracks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads the user's state in every track that is running for them.
         * @description It leaves out the tracks whose audience the user is not in.
         */
        get: operations["my_track_states"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/me/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Undoes a check-in, a make-up, an activity, a purchase, an adjustment or a streak repair.
         * @description It takes back what the write paid, and returns what it cost. A repeat changes nothing. A user
         *     may only send today as `day`, and only on a track with `self_undo`.
         */
        post: operations["my_undo"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/operations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Reports on Redis, the leaderboards, the webhooks and the other background work. */
        get: operations["operations"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/repair": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Compares one page of users, and repairs those who differ.
         * @description `daybit verify --repair` calls this route until `next` is null.
         */
        post: operations["repair"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restores exported users.
         * @description A restore never overwrites a user, and it sends no webhooks. It leaves out users who have been
         *     erased here since the export. Its body holds up to 64 MB. Send a longer ledger ahead
         *     with `POST /v1/restore/events`.
         */
        post: operations["restore"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/restore/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Uploads one part of a ledger that is too long for one restore.
         * @description `daybit import` does this by itself. To do it yourself:
         *
         *     1. Make up a name of up to 64 characters for the `upload`.
         *     2. Send the events here, in parts of up to 8 MB. Parts may come in any order, and twice.
         *     3. Send `POST /v1/restore` that one user, with empty `events` and with
         *        `"upload": {"id": NAME, "events": COUNT}`. If the parts overlap or leave a gap, it answers
         *        400 and restores nothing.
         *
         *     No route shows the events before the last step. During that step, the user's writes get 503.
         *     Parts that are not used are dropped after 24 hours.
         */
        post: operations["restore_events"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/restore/installation": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restores what belongs to no user's record.
         * @description It takes up to 1,000 rows. Each total rises to the exported one. A notice or a delivery is left out
         *     unless its user or its event has been restored. A repeat adds nothing, except that it queues a
         *     delivery again if that has been sent meanwhile.
         */
        post: operations["restore_installation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/restore/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Restores exported rules.
         * @description A database with no users takes over the whole history and the secret behind random prizes. Its
         *     own file and edits then apply as changes that are made now. A database with users gets only the
         *     tracks, days off and catalog that it lacks. It answers 400 if one of its tracks has other rest
         *     days or weeks than the export's.
         */
        post: operations["restore_rules"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads the rules that are in force in a track, with the defaults filled in.
         * @description Unless the request has an API key, `audience` is null, and a track is `unknown_track` before it is
         *     announced and to anyone outside its audience.
         */
        get: operations["get_rules"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/rules/apply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Applies several tracks, items and offers in one step.
         * @description They are checked together with the rules that are already here, and either all of them are saved
         *     or none. What the request leaves out stays as it is. `daybit rules apply` calls this route.
         */
        post: operations["apply_rules"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/states": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reads the states of up to 1,000 users.
         * @description The states come in the order of the request. If a user's record is damaged, their item has only
         *     `user`, `code` and `detail`.
         */
        post: operations["states"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stats/active": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Counts the users who were checked on any day of a range, and on every day.
         * @description In each of Redis's 64 shards, it costs one `BITOP OR` and one `BITOP AND` over the days.
         */
        get: operations["active"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stats/days": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Counts the users who were checked on each day.
         * @description In each of Redis's 64 shards, it costs one `BITCOUNT` for each day.
         */
        get: operations["headcounts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stats/group": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Finds the days of a month on which any, and all, of some users were checked.
         * @description It costs one read for each user. It is not limited by `stats.days`, so it reaches old months
         *     too.
         */
        post: operations["group"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stats/points": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Sums the points, freezes, cards and items that were issued and spent on each day.
         * @description The range holds up to 1,100 days, and the sums cover every track. A write counts on the day on
         *     which it was made, in the default `zone`. The sums are gross, so a make-up that cost 50 and
         *     earned 50 counts on both sides.
         *
         *     The sums stay when a user is erased, or when old events are dropped. A restore adds its events
         *     to them, unless this installation counted those events before their user was erased.
         */
        get: operations["points"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/stats/retention": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Counts how many of one day's users were checked again some days later.
         * @description In each of Redis's 64 shards, it costs one `BITOP AND` for each number in `days`.
         */
        get: operations["retention"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/streaks/shared": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Works out the streak that 2 to 50 users keep together.
         * @description A date adds to the streak if all of them checked it, each on their own calendar. A date that is
         *     checked, frozen or excused for each of them keeps the streak going. The request stores nothing.
         */
        post: operations["shared_streak"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/test-clock": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Stops the server's clock at a given time.
         * @description It is for tests. A server that was started without `--test-clock` answers 404.
         */
        put: operations["set_test_clock"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tracks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists every track, including those that have ended. */
        get: operations["list_tracks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tracks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads a track's rule keys, as they were given.
         * @description The `ETag` header of the answer holds their version.
         */
        get: operations["get_track"];
        /**
         * Creates a track, or replaces all of its rule keys.
         * @description The body has the same keys as a track in the configuration file. They are checked against the
         *     other tracks and the catalog.
         */
        put: operations["put_track"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/tracks/{id}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the versions of a track, with what each one changed. */
        get: operations["track_versions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Lists the stored users, with their states in the default track.
         * @description Users come in the byte order of their ids. A page can be short, or even empty, before the end,
         *     so go on until `next` is null.
         *
         *     A user must pass every filter that you give. The filters have no index. If few users pass one,
         *     as with a rare name, the server reads users until the page is full.
         */
        get: operations["list_users"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads the user's state: their streak, their balances and one month.
         * @description An id that was never seen reads as a user with no days. Reading stores nothing.
         */
        get: operations["state"];
        put?: never;
        post?: never;
        /**
         * Erases the user, in all tracks.
         * @description The erasure is complete when the answer is 204. After a 503, repeat the request. Under `/v1/me`,
         *     only a guest may erase themselves.
         */
        delete: operations["erase"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/activities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Adds an amount to the day's progress, on a track with a goal.
         * @description The day is checked, and paid, when its amounts add up to the goal. A request that repeats an
         *     `Idempotency-Key` adds nothing.
         */
        post: operations["add_activity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/adjustments": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Adds to the user's balances, or takes from them.
         * @description This is also how your app redeems an item, such as a coupon. If any balance would fall below 0,
         *     the whole request is refused with `not_enough_balance`. A request that repeats an
         *     `Idempotency-Key` changes nothing.
         */
        post: operations["adjust"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/boost": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Multiplies the points that the user earns from now on.
         * @description The boost replaces any that the user had. It does not multiply freezes, cards or items.
         */
        put: operations["boost"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/check-ins": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Checks the user in for today.
         * @description The first check-in of the user's day pays the reward. A repeat changes nothing and pays nothing,
         *     so it is safe to retry.
         */
        post: operations["check_in"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/codes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Lists the codes that the user has been given.
         * @description A code stays in the list when its item is taken away, since daybit does not know whether it has
         *     been redeemed.
         */
        get: operations["codes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/days/{day}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Reads the status of one day, and the length of the streak on that day. */
        get: operations["day"];
        /**
         * Corrects the status of one day, up to today.
         * @description A correction pays no reward, and takes none back. If it takes a checked day away, the user earns
         *     nothing for checking that day again.
         */
        put: operations["correct"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/draws/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Shows a draw's prizes, with the chance that the user has of each now.
         * @description It draws nothing. The chances change when a row runs out.
         */
        get: operations["draw_odds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Exports all that is stored about the user, in all tracks.
         * @description The answer is streamed. If a store fails midway, the JSON is cut off.
         */
        get: operations["export"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/groups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Lists the user's groups, and how their members are doing in one track.
         * @description It leaves out the groups that are hidden from their members, and it shows nobody's id. A page has
         *     up to 50 groups.
         */
        get: operations["own_groups"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/leaderboard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads a leaderboard as the user sees it, with their own place.
         * @description This board shows nobody's id. It ranks only the users who have a name, or else all members of
         *     `group`. A user's token can name only a group that the user is in and can see. If the
         *     configuration has `leaderboard = false`, a user's token gets 404, but an API key is still
         *     answered.
         */
        get: operations["user_board"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/ledger": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Reads the user's events in all tracks, oldest first. */
        get: operations["ledger"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/make-ups": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Checks a past day that the user missed.
         * @description A make-up uses one of the month's allowance, and charges `make_up.cost`. If the allowance or the
         *     points have run out, it uses a card instead.
         */
        post: operations["make_up"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/merge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Moves another user into this one, and erases them.
         * @description Their days, balances, codes and ledger move in one transaction, and nothing is paid. A guest
         *     brings only days and pauses. A repeat changes nothing. A named key needs `erase` as well as `adjust`.
         */
        post: operations["merge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/months": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Reads the user's days in a range of up to 120 months. */
        get: operations["months"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/nudges": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Asks another member of a group to check in.
         * @description It makes the event `user.nudged` for that member. A user can nudge each other user once a day,
         *     and a repeat sends nothing. A member who has checked in, or whose day is excused, answers
         *     `nudge_not_needed`.
         */
        post: operations["nudge"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/pauses": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Pauses the user's streak for a range of days.
         * @description A paused day keeps the streak going without a check-in. The range starts today or later. A pause
         *     that the user sets counts against `pause_days_per_year`, and one that an API key sets does not.
         *     Sending the same range again changes nothing.
         */
        post: operations["pause"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/pauses/{from}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Ends a pause.
         * @description Today and all later days are taken out of the pause, and go back to the user's allowance. Days
         *     that have already ended stay excused.
         */
        delete: operations["end_pause"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/preferences": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sets the user's own goal and reminder time, exactly as `PATCH` does.
         * @description It is for clients that cannot send `PATCH`, such as WeChat mini-programs.
         */
        post: operations["post_preferences"];
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Sets the user's own goal and reminder time in one track.
         * @description A field that is left out keeps its value. A new goal applies to today at once, and checks it if
         *     today's amount is enough.
         */
        patch: operations["preferences"];
        trace?: never;
    };
    "/v1/users/{user}/purchases": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Buys an offer from the shop, for points.
         * @description A request that repeats an `Idempotency-Key` buys nothing more, and answers the same `reward`.
         *     Purchases and adjustments have separate idempotency keys, so a user cannot use up one of yours.
         */
        post: operations["purchase"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/settings": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Changes the user's settings, exactly as `PATCH` does.
         * @description It is for clients that cannot send `PATCH`, such as WeChat mini-programs.
         */
        post: operations["post_settings"];
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Changes the user's settings.
         * @description A field that is left out keeps its value. The fields `hidden_from_boards` and `force` need an
         *     API key, and a named key needs the scope `adjust` for them.
         */
        patch: operations["settings"];
        trace?: never;
    };
    "/v1/users/{user}/streak-repairs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Buys back the lost streak that the state offers as `streak_repair`.
         * @description One write freezes the missed days, takes the price, and pays the milestones and laps that the
         *     joined streak reaches. A request that repeats an `Idempotency-Key` changes nothing.
         */
        post: operations["repair_streak"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/summary": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Sums up a range of dates, such as a year. */
        get: operations["summary"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Makes a token for the user, and a link that signs them in.
         * @description The token opens the routes under `/v1/me`, in every track. A guest's token can erase that guest,
         *     so a named key also needs the scope `erase` to make one.
         */
        post: operations["token"];
        /**
         * Ends every token, link and cookie that the user has been given so far.
         * @description Nothing else about the user changes, and a token that is made afterwards works. From now on, a
         *     token that you sign yourself for this user needs `iat`. A guest has no other way back to their
         *     streak, so a named key also needs the scope `erase` to end a guest's tokens.
         */
        delete: operations["end_tokens"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/tracks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Reads the user's state in every track that is running for them.
         * @description It leaves out the tracks whose audience the user is not in.
         */
        get: operations["track_states"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/users/{user}/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Undoes a check-in, a make-up, an activity, a purchase, an adjustment or a streak repair.
         * @description It takes back what the write paid, and returns what it cost. A repeat changes nothing. A user
         *     may only send today as `day`, and only on a track with `self_undo`.
         */
        post: operations["undo"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/verify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Compares one page of users with their ledgers and their bitmaps.
         * @description `daybit verify` calls this route until `next` is null.
         */
        get: operations["verify"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/discard": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Gives up the events that a removed endpoint is owed.
         * @description They stay in the ledger and in the feed. A name that is owed nothing gives 0.
         */
        post: operations["discard_webhooks"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/failed": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the deliveries that were set aside after their last attempt. */
        get: operations["failed_webhooks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/failing": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Lists the deliveries that have failed and will be tried again. */
        get: operations["failing_webhooks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/move": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Moves the events that a removed endpoint is owed to a configured one.
         * @description They all move, whatever the `types` of the new endpoint, and they get new attempts. A name that
         *     is owed nothing gives 0.
         */
        post: operations["move_webhooks"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Queues deliveries that were set aside, so that they are tried again. */
        post: operations["resend_webhooks"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/send-now": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sends the waiting events at once.
         * @description This ends the pauses between retries, and any wait that an endpoint asked for with `Retry-After`
         *     or with a 410.
         */
        post: operations["send_webhooks_now"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/v1/webhooks/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sends a test event, and reports whether each endpoint took it.
         * @description The event has the type `webhook.test`, and is sent only once. The answer comes within 10
         *     seconds.
         */
        post: operations["test_webhooks"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export interface webhooks {
    event: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Posts an event to each endpoint that takes its type.
         * @description An event comes at least once, so skip an `id` that you have seen. One user's events come in order. A delivery that fails is tried again.
         */
        post: operations["receive_event"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    test: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Posts a test event, when the console or `POST /v1/webhooks/test` asks.
         * @description It comes once, to the same URL as the events, whatever types the endpoint takes.
         */
        post: operations["receive_test_event"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export interface components {
    schemas: {
        /** @description How many users were active in a range of days. */
        Active: {
            /**
             * Format: int64
             * @description The number of users who were checked on any day of the range.
             */
            any: number;
            /**
             * Format: int64
             * @description The number of users who were checked on every day of the range.
             */
            every: number;
        };
        /** @description Some progress towards the day's goal. */
        Activity: {
            /**
             * Format: int32
             * @description How much to add, in the unit of the track's `goal`.
             */
            amount: number;
            /**
             * Format: date-time
             * @description When it happened, if that was earlier. This needs an API key, and a track with
             *     `late_minutes`.
             */
            at?: string | null;
            /** @description Your own label for where the request came from. It is copied to the event. */
            source?: string | null;
            /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
            zone?: string | null;
        };
        /** @description Changes to a user's balances. A negative number takes away. */
        Adjustment: {
            /**
             * Format: int64
             * @description The make-up cards to add or take.
             */
            cards?: number | null;
            /**
             * Format: int64
             * @description The freezes to add or take, in the request's track.
             */
            freezes?: number | null;
            items?: components["schemas"]["Items"] | null;
            /**
             * Format: int64
             * @description The points to add, or to take if it is negative.
             */
            points?: number | null;
            /** @description Why this is done. It is copied to the event. */
            reason: string;
            /** @description Your own label for where the request came from. It is copied to the event. */
            source?: string | null;
        };
        /** @description Balances, or a change to them. */
        Amounts: {
            /**
             * Format: int64
             * @description The number of make-up cards.
             */
            cards: number;
            /**
             * Format: int64
             * @description The number of freezes.
             */
            freezes: number;
            /** @description The number of each item. */
            items?: components["schemas"]["Items"];
            /**
             * Format: int64
             * @description The number of points.
             */
            points: number;
        };
        /** @description What applying some rules changed. */
        AppliedRules: {
            /** @description The tracks that are new or have changed, and the catalog if it has. */
            changed: components["schemas"]["ChangedSubject"][];
            /** @description The tracks, items and offers that the request left out. They stay as they are. */
            left_alone: string[];
        };
        /** @description Tracks, items and offers to apply together. */
        ApplyRules: {
            /**
             * @description The tables `items`, `shop` and `draws`, and `points_expire`. Each entry of a table replaces
             *     the one with its id.
             */
            catalog?: Record<string, never> | null;
            /** @description If true, the request reports what would change, but stores nothing. */
            dry_run?: boolean | null;
            /** @description The rule keys of each track, by id. They replace all the keys that the track has. */
            tracks?: Record<string, never> | null;
        };
        /** @description What one page of an archive pass did. */
        ArchiveReport: {
            /**
             * Format: int64
             * @description How many events the retention limit deleted for good.
             */
            events_forgotten: number;
            /**
             * Format: int64
             * @description How many month bitmaps were removed from Redis.
             */
            months_archived: number;
            /**
             * Format: int64
             * @description How many months the retention limit deleted for good.
             */
            months_forgotten: number;
            /** @description Pass this as `after` to go on. It is null on the last page. */
            next?: string | null;
            /**
             * Format: int64
             * @description How many users had a month's bitmap removed from Redis.
             */
            users: number;
            /**
             * Format: int64
             * @description For how many users the pass failed. The next pass tries them again.
             */
            users_left: number;
        };
        /** @description The state of the daily backups. */
        BackupState: {
            /** @description Why the last attempt failed. It is null if it did not. */
            error?: string | null;
            /** @description Whether there is no backup from the last 26 hours. */
            is_old: boolean;
            /**
             * Format: date-time
             * @description When the last backup was taken. It is null if there is none.
             */
            last?: string | null;
        };
        BatchAnswer: {
            /** @description The error code, if the item failed. */
            code?: string;
            /**
             * Format: int32
             * @description The points that were charged.
             */
            cost?: number;
            /** @description The day that the request counted for. */
            day?: components["schemas"]["Day"];
            /** @description Why the item failed, in English. */
            detail?: string;
            /**
             * @description Whether this request checked the day. It is false for a repeat, and for an activity that
             *     does not reach the goal.
             */
            new?: boolean;
            /**
             * Format: int32
             * @description The day's bit in its month's bitmap. The first day of a month is bit 0.
             */
            offset?: number;
            /**
             * Format: int32
             * @description It is 128 if the user was the 128th to check in to the track on `day`. A repeat gives the same
             *     number. A make-up and a late check-in have none.
             */
            order?: number | null;
            /** @description All that was earned, before `cost` is taken off. */
            reward?: components["schemas"]["Reward"];
            /** @description The user's state afterwards, with the month of `day`. */
            state?: components["schemas"]["State"];
            /** @description The phrase of the HTTP status, if the item failed. */
            title?: string;
        };
        /** @description One user's check-in in a batch. Its other fields are those of a single check-in. */
        BatchCheckIn: {
            /**
             * Format: date-time
             * @description When it happened, if that was earlier. This needs a track with `late_minutes`.
             */
            at?: string | null;
            day?: components["schemas"]["Day"] | null;
            /** @description Your own label for where the check-in came from. It is copied to the event. */
            source?: string | null;
            /** @description The user to check in. */
            user: components["schemas"]["UserId"];
            /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
            zone?: string | null;
        };
        /** @description Check-ins for several users. */
        BatchCheckIns: {
            /** @description Up to 1,000 check-ins. */
            check_ins: components["schemas"]["BatchCheckIn"][];
            /** @description The id of the track. It is `default` if left out. */
            track?: string | null;
        };
        /**
         * @description The result of one item. A success has the fields of an outcome. A failure has `title`, `code`
         *     and `detail` instead.
         */
        BatchResult: {
            /** @description The error code, if the item failed. */
            code?: string;
            /**
             * Format: int32
             * @description The points that were charged.
             */
            cost?: number;
            /** @description The day that the request counted for. */
            day?: components["schemas"]["Day"];
            /** @description Why the item failed, in English. */
            detail?: string;
            /**
             * @description Whether this request checked the day. It is false for a repeat, and for an activity that
             *     does not reach the goal.
             */
            new?: boolean;
            /**
             * Format: int32
             * @description The day's bit in its month's bitmap. The first day of a month is bit 0.
             */
            offset?: number;
            /**
             * Format: int32
             * @description It is 128 if the user was the 128th to check in to the track on `day`. A repeat gives the same
             *     number. A make-up and a late check-in have none.
             */
            order?: number | null;
            /** @description All that was earned, before `cost` is taken off. */
            reward?: components["schemas"]["Reward"];
            /** @description The user's state afterwards, with the month of `day`. */
            state?: components["schemas"]["State"];
            /**
             * Format: int32
             * @description The HTTP status that a single check-in would have answered.
             */
            status: number;
            /** @description The phrase of the HTTP status, if the item failed. */
            title?: string;
            /** @description The item's user. It is null if the item named none. */
            user?: string | null;
        };
        /** @description The results of a batch of check-ins. */
        BatchResults: {
            /** @description There is one for each item, in the order of the request. */
            results: components["schemas"]["BatchResult"][];
        };
        /**
         * @description What a leaderboard ranks by. Without a period, that is the `current` streak, the `longest`
         *     streak, the checked days of each user's current `month`, or `points`. In a period, it is the
         *     checked `days`, the points `earned` in the track, the `amount` of activities, or the `order` of
         *     a day's check-ins.
         * @enum {string}
         */
        Board: "current" | "longest" | "month" | "points" | "days" | "earned" | "amount" | "order";
        /** @description A boost multiplies the points that one user earns. */
        Boost: {
            /**
             * Format: int32
             * @description The multiplier, in percent. 200 doubles the points, and 100 removes the boost.
             */
            percent: number;
            /**
             * Format: date-time
             * @description When the boost ends. Without this, it lasts until it is changed.
             */
            until?: string | null;
        };
        /** @description The items that users can hold, and what they can buy or draw. */
        Catalog: {
            /**
             * @description The lucky draws that prizes and offers can give, by id.
             * @default {}
             */
            draws?: {
                [key: string]: components["schemas"]["Draw"];
            };
            /**
             * @description The items that users can hold, by id.
             * @default {}
             */
            items?: {
                [key: string]: components["schemas"]["Item"];
            };
            /** @default null */
            points_expire?: components["schemas"]["PointsExpire"] | null;
            /**
             * @description The offers that users can buy, by id.
             * @default {}
             */
            shop?: {
                [key: string]: components["schemas"]["Offer"];
            };
        };
        /** @description How far the leaderboards and the ledger have caught up with days off, or with a change of rules. */
        CatchUpState: {
            /**
             * Format: int64
             * @description How many users the background job has finished with. Compare it with `users`, the number
             *     that are stored. It stays at 0 until the job's final pass over the users begins.
             */
            users_done: number;
        };
        /** @description A track or the catalog, with what changed in it. */
        ChangedSubject: {
            /** @description The keys whose values changed. */
            changes: components["schemas"]["KeyChange"][];
            /** @description Whether this is a track that did not exist. */
            is_new: boolean;
            /** @description It is `catalog` or `tracks/ID`. */
            subject: string;
        };
        /** @description A request to check in. */
        CheckIn: {
            /**
             * Format: date-time
             * @description When it happened, if that was earlier. This needs an API key, and a track with
             *     `late_minutes`.
             */
            at?: string | null;
            day?: components["schemas"]["Day"] | null;
            /** @description Your own label for where the request came from. It is copied to the event. */
            source?: string | null;
            /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
            zone?: string | null;
        };
        /** @description Where a user came among those who checked in to a track on one day. */
        CheckInOrder: {
            /** @description The day that was checked. */
            day: components["schemas"]["Day"];
            /**
             * Format: int32
             * @description It is 1 for the first user.
             */
            order: number;
        };
        /**
         * @description A jump of the server's clock. Until the new time is trusted, background work archives and
         *     deletes nothing.
         */
        ClockLeap: {
            /**
             * Format: int64
             * @description How much longer the new time has to hold before it is trusted.
             */
            believed_in_seconds: number;
            /**
             * Format: date-time
             * @description What the clock should say, going by the last time that was trusted.
             */
            expected: string;
            /**
             * Format: date-time
             * @description What the clock says.
             */
            now: string;
        };
        /** @description One code of an item. */
        CodeExport: {
            /** @description The code itself. */
            code: string;
            /** @description Whether it has been given to anyone. Each user's export lists their own. */
            given: boolean;
            /** @description The item's id. */
            item: string;
        };
        /** @description What became of the codes that were sent. */
        CodesAdded: {
            /**
             * Format: int64
             * @description How many were added.
             */
            added: number;
            /**
             * Format: int64
             * @description How many were left out, because they are in some item's pool, have been given already, or
             *     were listed twice.
             */
            existing: number;
        };
        /** @description What emptying a pool did. */
        CodesRemoved: {
            /**
             * Format: int64
             * @description How many unused codes were removed.
             */
            removed: number;
        };
        /**
         * @description The status that a correction gives to a day.
         * @enum {string}
         */
        Correction: "checked" | "frozen" | "missed";
        /** @description When a user's tokens were ended, and when the user was erased. */
        CutOffExport: {
            /** @description A digest of the user's id. */
            digest: string;
            /**
             * Format: date-time
             * @description When they were last erased. It is null if they never were.
             */
            erased_at?: string | null;
            /** @description Which of their tokens are refused. */
            tokens_ended: components["schemas"]["TokensEnded"];
        };
        /**
         * @description Which count of days picks the daily prize.
         * @enum {string}
         */
        DailyBy: "streak" | "month" | "total";
        /** @description A boost for everyone, on the days from `from` to `to`, both included. */
        DatedBoost: {
            /** @description The first day of the boost. */
            from: components["schemas"]["Day"];
            /**
             * Format: int32
             * @description The multiplier, in percent. 200 doubles the points.
             */
            percent: number;
            /** @description The last day of the boost. */
            to: components["schemas"]["Day"];
        };
        /**
         * @description A date on a user's own calendar.
         * @example 2026-08-07
         */
        Day: string;
        /** @description One day's progress towards a track's goal. */
        DayAmount: {
            /**
             * Format: int32
             * @description The sum of that day's activities.
             */
            amount: number;
            /** @description The date. */
            day: components["schemas"]["Day"];
            /**
             * Format: int32
             * @description The goal that the day keeps. If it is null, the current goal applies.
             */
            goal?: number | null;
        };
        /** @description A new status for one day. */
        DayCorrection: {
            /**
             * @description If true, the user is paid the prizes that the correction would otherwise use up, such as a
             *     milestone. They come as a `balance.adjusted` event.
             */
            pay?: boolean | null;
            /** @description Why this is done. It is copied to the event. */
            reason: string;
            /** @description What the day becomes. A made-up day that is set to `checked` stays made up. */
            status: components["schemas"]["Correction"];
        };
        /** @description The days of one week, or of a part of it, counted by their status. */
        DayCount: {
            /**
             * Format: int32
             * @description How many days are checked.
             */
            checked: number;
            /**
             * Format: int32
             * @description How many days are checked, frozen or excused.
             */
            covered: number;
        };
        /** @description A range of days that includes both ends. */
        DayRange: {
            /** @description The first day. */
            from: components["schemas"]["Day"];
            /** @description The last day. */
            to: components["schemas"]["Day"];
        };
        /**
         * @description The time at which a new day begins, from 00:00 to 12:00.
         * @example 03:00
         */
        DayStart: string;
        /** @description One user's day. */
        DayState: {
            /** @description The date. */
            day: components["schemas"]["Day"];
            /**
             * Format: int32
             * @description The day's bit in its month's bitmap. The first day of a month is bit 0.
             */
            offset: number;
            /** @description What became of the day. Today is `open` until it is checked. */
            status: components["schemas"]["Status"];
            /**
             * Format: int32
             * @description The length of the streak as of this day.
             */
            streak_length: number;
        };
        /**
         * Format: int64
         * @description The id of one declaration of days off. A later declaration has a higher id.
         */
        DaysOffId: number;
        /** @description All the days off. */
        DaysOffList: {
            /** @description They come in the order in which they were declared. */
            days_off: components["schemas"]["DeclaredDaysOff"][];
        };
        /** @description What a user did in one track on a range of dates. */
        DaysSummary: {
            /**
             * Format: int64
             * @description The sum of the days' activities.
             */
            amount: number;
            /**
             * Format: int32
             * @description How many of the days are checked.
             */
            checked: number;
            /**
             * Format: int32
             * @description The length of the longest streak, counting only these days. It is in weeks on a weekly track.
             */
            longest: number;
            /**
             * Format: int64
             * @description The points that the days earned, less any that an undo took back. Prices are not taken off.
             */
            points: number;
        };
        /** @description A range of days that is excused for every user. It includes both ends. */
        DeclaredDaysOff: {
            /**
             * Format: date-time
             * @description When the days off were declared.
             */
            declared_at: string;
            /** @description The first day off. */
            from: components["schemas"]["Day"];
            /** @description The id with which you can delete these days off. */
            id: components["schemas"]["DaysOffId"];
            /** @description Why the days are off. Users see this on their calendars. */
            reason: string;
            /** @description The last day off. */
            to: components["schemas"]["Day"];
            track?: components["schemas"]["TrackId"] | null;
        };
        /** @description One way in which a user's record differs from their ledger or their bitmaps. */
        Difference: {
            /** @description What differs, in English. */
            detail: string;
            /** @description The user's id. */
            user: string;
        };
        /** @description Which removed endpoint's events to give up. */
        DiscardDeliveries: {
            /** @description The name of an endpoint that has left the configuration. */
            endpoint: string;
        };
        /** @description What discarding an endpoint's events did. */
        Discarded: {
            /**
             * Format: int64
             * @description How many queued deliveries were given up.
             */
            discarded: number;
        };
        /** @description A lucky draw, which picks one of its rows at random. */
        Draw: {
            /** @description The rows. At least one must give no item that has `stock` or `codes`. */
            prizes: components["schemas"]["DrawRow"][];
            title?: components["schemas"]["Title"] | null;
        };
        /** @description A draw, with the chances that one user has in it now. */
        DrawOdds: {
            /** @description The draw's id. */
            id: string;
            /** @description The rows, in the order of the catalog. */
            prizes: components["schemas"]["RowOdds"][];
            title?: components["schemas"]["Title"] | null;
        };
        /** @description One thing that a draw can give. */
        DrawRow: {
            /** @description What the winner gets. It may be nothing, and it cannot have a `draw`. */
            gives: components["schemas"]["Prize"];
            /**
             * Format: int32
             * @description The row's chance is its share of the weights of the rows that are in stock.
             */
            weight: number;
        };
        /** @description Which webhook endpoints to act on. */
        EndpointChoice: {
            /** @description The name of one endpoint. If it is left out, the request is for every endpoint. */
            endpoint?: string | null;
        };
        /** @description The backlog of one webhook endpoint. */
        EndpointState: {
            /** @description The endpoint's `name`, or else its URL without the query. */
            endpoint: string;
            /**
             * Format: int64
             * @description How many of the waiting events have failed, and will be tried again.
             */
            failing: number;
            /**
             * Format: date-time
             * @description The endpoint is sent nothing before this time, because it is down or has asked for a pause.
             */
            held_until?: string | null;
            /**
             * @description Whether the endpoint has answered 410. It is then sent nothing until
             *     `POST /v1/webhooks/send-now`.
             */
            is_gone: boolean;
            /**
             * @description Whether the endpoint has left the configuration. Its events then wait for
             *     `POST /v1/webhooks/move` or `POST /v1/webhooks/discard`.
             */
            is_removed: boolean;
            /** @description What metrics and logs call the endpoint. */
            label: string;
            /** @description Why the oldest failing event failed, or else the oldest that was set aside. */
            last_error?: string | null;
            /**
             * Format: int64
             * @description How many events have used up their attempts.
             */
            set_aside: number;
            /**
             * Format: int64
             * @description How many events are not yet delivered, or not yet looked at.
             */
            waiting: number;
        };
        /** @description One user on a leaderboard. */
        Entry: {
            /** @description The user's display name. */
            name?: string | null;
            /**
             * Format: int64
             * @description Users with the same value share a rank, and the next rank is skipped.
             */
            rank: number;
            /** @description The user's id. */
            user: string;
            /**
             * Format: int64
             * @description The number that the leaderboard ranks by.
             */
            value: number;
        };
        /** @description One thing that happened to a user. The amounts are net changes, so a user's events add up to their stored balances. Erasures, expiries, notices and the events that release 0.1 wrote have no `parts`, `cost`, `current` or `month_count`. */
        Event: {
            /**
             * Format: int32
             * @description The amount that an activity added to the progress of `day`, or that its undo took away.
             */
            amount?: number | null;
            /** @description The name of the API key that made the request, if it was a named key. */
            api_key?: string | null;
            /**
             * Format: date-time
             * @description When the event was written.
             */
            at: string;
            /** @description In `reminder.due`, this is true if the user has a streak that no freeze would save. */
            at_risk?: boolean | null;
            boost?: components["schemas"]["Boost"] | null;
            /**
             * Format: int64
             * @description The net change to the user's make-up cards.
             */
            cards: number;
            /** @description The codes that came with the items, or that an undo took back. They are secrets. */
            codes?: components["schemas"]["ItemCode"][];
            /**
             * Format: int32
             * @description The points that were charged for a make-up, a purchase or a streak repair. It is 0 in
             *     other events.
             */
            cost?: number | null;
            /**
             * Format: int32
             * @description The user's current streak, once the whole request had been applied.
             */
            current?: number | null;
            day?: components["schemas"]["Day"] | null;
            /**
             * @description The days that an import added or its undo removed, those of a streak repair, or those of a
             *     freeze that covered several.
             */
            days?: components["schemas"]["Day"][];
            earned_on?: components["schemas"]["Day"] | null;
            /**
             * Format: date-time
             * @description In `reminder.due` and `user.nudged`, this is when `day` ends for the user.
             */
            expires_at?: string | null;
            /**
             * Format: int64
             * @description The net change to the user's freezes in `track`.
             */
            freezes: number;
            /**
             * @description In `user.merged`, this is the id of the user who was moved into this one. In
             *     `user.nudged`, it is the id of the user who sent the nudge.
             */
            from?: string | null;
            /** @description The id of the group in which the user was nudged. */
            group?: string | null;
            /**
             * Format: date-time
             * @description When the check-in or activity took place, if the request gave that as `at`.
             */
            happened_at?: string | null;
            /** @description The event's id, which is opaque. Use it to skip an event that you have already handled. */
            id: string;
            /** @description The id of the import that the event belongs to, or that it takes back. */
            import?: string | null;
            /** @description In `item.low`, this is the id of the item. */
            item?: string | null;
            /** @description The net change to each of the user's items. */
            items?: components["schemas"]["Items"];
            /** @description The `Idempotency-Key` of the adjustment, purchase, activity or streak repair. */
            key?: string | null;
            /**
             * Format: int64
             * @description In `item.low`, this is how many are left.
             */
            left?: number | null;
            /** @description The streak lengths whose milestone the event reached. */
            milestones?: number[];
            /**
             * Format: int32
             * @description How many days were then checked in the month of `day`, or else in today's month.
             */
            month_count?: number | null;
            /** @description The id of the offer that was bought. */
            offer?: string | null;
            /**
             * Format: int32
             * @description In `day.checked`, this is 128 for the 128th user to check in to `track` on `day`. A late
             *     check-in has none.
             */
            order?: number | null;
            /** @description What each reward rule paid. A purchase and an adjustment list only what a draw gave. */
            parts?: components["schemas"]["RewardPart"][] | null;
            pause?: components["schemas"]["DayRange"] | null;
            /**
             * Format: int64
             * @description The net change to the user's points.
             */
            points: number;
            /**
             * @description Where points expire, this splits `points` by the month that they belong to. It is left out
             *     if they all belong to the month of `at`.
             */
            points_by_month?: {
                [key: string]: number;
            };
            preferences?: components["schemas"]["TrackPreferences"] | null;
            /** @description Why the change was made. In `day.excused`, it is the reason for the day off. */
            reason?: string | null;
            /**
             * @description The ids of the items that a prize could not give, because they had run out or the user is a
             *     guest.
             */
            sold_out?: string[];
            /** @description The `source` that the request gave. A click on daybit's calendar gives `calendar`. */
            source?: string | null;
            status?: components["schemas"]["Status"] | null;
            /**
             * Format: int32
             * @description The length of the streak as of `day`. In `streak.lost`, it is the length that was lost.
             */
            streak_length?: number | null;
            /** @description The frozen days that turned out to need no freeze. Their one freeze was given back. */
            thawed?: components["schemas"]["Day"][];
            track?: components["schemas"]["TrackId"] | null;
            /** @description What happened. The type decides which of the optional fields the event has. */
            type: components["schemas"]["EventType"];
            /** @description In `write.undone`, this is the id of the event that was undone. */
            undoes?: string | null;
            undoes_type?: components["schemas"]["EventType"] | null;
            /** @description The user whom the event is about. */
            user: components["schemas"]["UserId"];
            /**
             * Format: int32
             * @description The version of this format, which is 1.
             */
            version: number;
        };
        /** @description One page of the feed, or of a user's ledger. */
        EventPage: {
            /** @description The events, oldest first. */
            events: components["schemas"]["Event"][];
            /** @description Pass this as `after` to read the next page. It is given even if this page is empty. */
            next: string;
        };
        /**
         * @description What an event says has happened. A later release may add more types.
         * @enum {string}
         */
        EventType: "day.checked" | "day.made_up" | "day.frozen" | "day.corrected" | "days.imported" | "balance.adjusted" | "settings.changed" | "user.erased" | "offer.bought" | "pause.set" | "pause.ended" | "day.excused" | "activity.added" | "reminder.due" | "streak.lost" | "import.undone" | "item.low" | "points.expired" | "balance.opened" | "streak.repaired" | "write.undone" | "user.merged" | "user.nudged";
        /** @description The points that expire next. */
        ExpiringPoints: {
            /** @description The last day on which they can be spent, in the default zone. */
            on: components["schemas"]["Day"];
            /**
             * Format: int64
             * @description How many expire.
             */
            points: number;
        };
        /** @description One page of an export. */
        ExportPage: {
            /** @description The users who cannot be exported. A backup is not whole unless this is empty. */
            left_out: components["schemas"]["LeftOut"][];
            /** @description Pass this as `after`, even if the page is empty. It is null on the last page. */
            next?: string | null;
            /** @description The users on this page. */
            users: components["schemas"]["UserExport"][];
        };
        /** @description One page of failed deliveries. */
        FailedDeliveries: {
            /** @description The deliveries on this page. */
            deliveries: components["schemas"]["FailedDelivery"][];
            /** @description Pass this as `after`. It is given even if the page is empty. */
            next: string;
        };
        /** @description An event that a webhook endpoint has not taken. */
        FailedDelivery: {
            /**
             * Format: int64
             * @description How many attempts have failed.
             */
            attempts: number;
            /** @description The endpoint's `name`, or else its URL without the query. */
            endpoint: string;
            /** @description Why the last attempt failed. */
            error: string;
            /** @description The event that was sent. */
            event: components["schemas"]["Event"];
            /**
             * Format: date-time
             * @description The earliest time of the next attempt. It is absent once the delivery is set aside, and
             *     while the endpoint is gone or removed.
             */
            next_try?: string | null;
        };
        /** @description One member of a group, as the members see them. */
        FellowMember: {
            /** @description Whether the user can nudge them now. */
            can_nudge: boolean;
            /** @description Whether they have checked in on their own today. */
            checked_today: boolean;
            /** @description Whether they run the group. */
            is_owner: boolean;
            /** @description Stands for them in this group, and says nothing about who they are. */
            member: string;
            /** @description Whether this is the user who sees the group. */
            mine: boolean;
            /** @description Their display name. It is null if they have none, or if an operator has hidden them. */
            name: string | null;
            /** @description Whether the user has nudged them today. */
            nudged: boolean;
            /** @description Whether they have nudged the user today. */
            nudged_me: boolean;
            /** @description Their streak. */
            streak: components["schemas"]["Streak"];
        };
        /** @description What one cause issued and spent on one day. */
        FinanceCause: {
            /** @description The rule that paid, such as `daily`, or `draws`, or else the type of the event. */
            cause: string;
            /** @description What users received. */
            issued: components["schemas"]["Amounts"];
            /** @description The `source` of an adjustment, or the id of a draw. */
            source?: string | null;
            /** @description What users spent, or had taken away. */
            spent: components["schemas"]["Amounts"];
            /** @description The track that the amounts belong to. Events without a track count under `default`. */
            track: components["schemas"]["TrackId"];
        };
        /** @description What was issued and spent on one day. */
        FinanceDay: {
            /** @description These split `issued` and `spent` by track, cause and source. */
            causes: components["schemas"]["FinanceCause"][];
            /** @description The date. */
            day: components["schemas"]["Day"];
            /** @description What users received. */
            issued: components["schemas"]["Amounts"];
            /** @description What users spent, or had taken away. */
            spent: components["schemas"]["Amounts"];
        };
        /** @description What was issued and spent in a range of days. */
        Finances: {
            /**
             * @description It is false only if an upgrade kept an event that it could not read. The sums then lack that
             *     event.
             */
            complete: boolean;
            /** @description There is one for every day of the range, in the default zone. */
            days: components["schemas"]["FinanceDay"][];
            /**
             * @description What all users hold now, whatever the range. It is all that was ever issued less all that was
             *     spent. Points that have expired are included until their event is written.
             */
            outstanding: components["schemas"]["Amounts"];
        };
        /** @description A summary of what the retention limit has deleted: the days before `until`, and old events. */
        Forgotten: {
            /** @description The sum of the changes to balances in the events that were deleted. */
            amounts: components["schemas"]["Amounts"];
            last_checked?: components["schemas"]["Day"] | null;
            /**
             * Format: int32
             * @description The length of the longest streak before `until`.
             */
            longest: number;
            /**
             * Format: int32
             * @description The length of the streak that was still alive when `until` began, or 0 if there was none. On
             *     a weekly track, it counts only weeks that had ended by then.
             */
            open_run: number;
            /**
             * Format: int32
             * @description How many days were checked before `until`.
             */
            total: number;
            /** @description The first month that the summary does not include. */
            until: components["schemas"]["Month"];
            week?: components["schemas"]["WeekSummary"] | null;
        };
        /** @description How users earn freezes. This is the table `freezes` of a track's rules. */
        FreezeRules: {
            /**
             * Format: int32
             * @description A streak earns a freeze at each multiple of this length. With 0, it earns none.
             * @default 0
             */
            earn_every?: number;
            /**
             * Format: int32
             * @description A user who holds this many freezes cannot earn or buy more. An adjustment can still give
             *     them more.
             */
            max_held?: number;
        };
        /** @description Today's progress towards the track's goal. */
        GoalProgress: {
            /**
             * Format: int32
             * @description The sum of today's activities. It may exceed the goal.
             */
            amount: number;
            /**
             * Format: int32
             * @description The amount that checks the day.
             */
            goal: number;
        };
        /** @description A group, and how one page of its members are doing in a track. */
        Group: {
            /** @description The group's id. */
            id: string;
            /** @description The members on this page, in the order of their ids. */
            members: components["schemas"]["GroupMember"][];
            /** @description What members see the group called. */
            name: string | null;
            /** @description Pass this as `after`. It is null on the last page. */
            next: string | null;
            owner: components["schemas"]["UserId"] | null;
            shared_streak: components["schemas"]["SharedStreakState"] | null;
            /**
             * Format: int64
             * @description How many members it has.
             */
            size: number;
            /** @description Whether the members can see the group and each other. */
            visible: boolean;
        };
        /** @description A group's settings. A field that is left out keeps its value. */
        GroupChange: {
            /** @description What members see the group called. An empty name removes it. */
            name?: string | null;
            /** @description Whether the members can see the group and each other. It is false in a new group. */
            visible?: boolean | null;
        };
        /** @description A group's days in one month. Days are numbered from 1. */
        GroupDays: {
            /** @description The days on which at least one of the users was checked. */
            any_days: number[];
            /** @description The days on which all of the users were checked. */
            every_days: number[];
        };
        /** @description A group, with up to 500 of its members. A larger group comes again, with its next members. */
        GroupExport: {
            /** @description The group's id. */
            id: string;
            /** @description The secret in the link by which users join, if the group has one. */
            invite?: string | null;
            /** @description The members, in the order of their ids. */
            members: components["schemas"]["MemberExport"][];
            /** @description What members see the group called. */
            name?: string | null;
            owner?: components["schemas"]["UserId"] | null;
            /** @description Whether the members can see the group and each other. */
            visible: boolean;
        };
        /** @description How one member of a group is doing. */
        GroupMember: {
            /** @description Whether the user has checked in on their own today. */
            checked_today: boolean;
            /** @description The user's display name. */
            name: string | null;
            /** @description The user's streak. */
            streak: components["schemas"]["Streak"];
            /** @description The user's id. */
            user: components["schemas"]["UserId"];
        };
        /** @description One page of the groups. */
        GroupPage: {
            /** @description The groups, in the order of their ids. */
            groups: components["schemas"]["GroupSummary"][];
            /** @description Pass this as `after`. It is null on the last page. */
            next: string | null;
        };
        /** @description A group of users, and a month. */
        GroupRequest: {
            /** @description The month to look at. */
            month: components["schemas"]["Month"];
            /** @description The id of the track. It is `default` if left out. */
            track?: string | null;
            /** @description The ids of up to 1,000 users. */
            users: components["schemas"]["UserId"][];
        };
        /** @description The streak that a group's members keep together. */
        GroupStreak: {
            /**
             * Format: int32
             * @description On how many days of the current run all of them checked in.
             */
            current: number;
        };
        /** @description A group, without its members. */
        GroupSummary: {
            /** @description The group's id. */
            id: string;
            /** @description What members see the group called. */
            name: string | null;
            owner: components["schemas"]["UserId"] | null;
            /**
             * Format: int64
             * @description How many members it has.
             */
            size: number;
            /** @description Whether the members can see the group and each other. */
            visible: boolean;
        };
        /** @description How many users were checked on one day. */
        Headcount: {
            /** @description The date. */
            day: components["schemas"]["Day"];
            /**
             * Format: int64
             * @description How many users checked that day.
             */
            users: number;
        };
        /** @description A count for each day of a range. */
        Headcounts: {
            /** @description The counts, earliest day first. */
            days: components["schemas"]["Headcount"][];
        };
        /** @description The answer to a health check. */
        Health: {
            /** @description It is `ok`, or `degraded` while SQL answers the reads that Redis should. */
            status: string;
        };
        /** @description Days and balances to bring in from another system. */
        Import: {
            /** @description If true, the request reports what would happen, but stores nothing. */
            dry_run?: boolean | null;
            id?: components["schemas"]["Text64"] | null;
            /** @description The id of the track. It is `default` if left out. */
            track?: string | null;
            /** @description The users, each with their days. */
            users: components["schemas"]["ImportUser"][];
        };
        /** @description What an import did. */
        ImportReport: {
            /**
             * Format: int64
             * @description How many days were added.
             */
            added: number;
            /**
             * Format: int64
             * @description How many days were already there.
             */
            existing: number;
            /** @description The id by which the import can be taken back. */
            id: string;
            openings?: components["schemas"]["OpeningsReport"] | null;
            /** @description The days that were not imported, each with the reason. */
            rejected: components["schemas"]["Rejected"][];
            /**
             * Format: int64
             * @description How many of the users have no zone. They follow the default zone until they get their own.
             */
            users_without_zone: number;
        };
        /** @description One user's days and opening balances in an import. */
        ImportUser: {
            /** @description The days that the user checked. */
            days?: components["schemas"]["Day"][];
            /**
             * @description The days that were skipped. They also keep a streak going. Those from today on become
             *     pauses.
             */
            excused?: components["schemas"]["Day"][];
            /** @description The days that were frozen. They keep a streak going, and cost no freeze. */
            frozen?: components["schemas"]["Day"][];
            opening?: components["schemas"]["Opening"] | null;
            /** @description The user's id. */
            user: components["schemas"]["UserId"];
            /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
            zone?: string | null;
        };
        /** @description One page of one part of an installation. */
        InstallationPage: {
            /** @description The rows on this page. */
            installation: components["schemas"]["InstallationRows"];
            /** @description Pass this as `after`. It is null once there are no more rows. */
            next?: string | null;
        };
        /** @description Some of what an installation stores besides its users and its rules. Empty lists are left out. */
        InstallationRows: {
            /**
             * @description The codes of all items. Restore these after the users.
             * @default []
             */
            codes?: components["schemas"]["CodeExport"][];
            /**
             * @description When users were erased, or their tokens were ended. Restore these before the users.
             * @default []
             */
            cut_offs?: components["schemas"]["CutOffExport"][];
            /**
             * @description The events that webhooks are still owed. Restore these last.
             * @default []
             */
            deliveries?: components["schemas"]["OwedDelivery"][];
            /**
             * @description The `user.erased` events. Restore these before the users.
             * @default []
             */
            erasures?: components["schemas"]["Event"][];
            /**
             * @description The groups, with their members. Restore these after the users.
             * @default []
             */
            groups?: components["schemas"]["GroupExport"][];
            /**
             * @description The reminders, the nudges, and the notices of lost streaks and low items. Restore these after
             *     the users.
             * @default []
             */
            notices?: components["schemas"]["Event"][];
            /**
             * @description The sums behind the points figures. Restore these after the users.
             * @default []
             */
            totals?: components["schemas"]["TotalExport"][];
        };
        /**
         * @description Something of your own that users can hold, such as a coupon. daybit counts it, and your app
         *     gives it a meaning.
         */
        Item: {
            /**
             * @description Whether each one that is given takes a code from the item's pool.
             * @default false
             */
            codes?: boolean;
            /**
             * @description An emoji or a short text, of up to 12 characters.
             * @default null
             */
            icon?: string | null;
            /**
             * Format: int32
             * @description The most that prizes and offers ever give, across all users.
             * @default null
             */
            stock?: number | null;
            /** @default null */
            title?: components["schemas"]["Title"] | null;
            /**
             * Format: int32
             * @description The item is low once no more than this many are left. If it is left out, that is a tenth of
             *     `stock`, or of the pool when it was last refilled.
             * @default null
             */
            warn_at?: number | null;
        };
        /** @description A code that was given to a user. */
        ItemCode: {
            /** @description The code itself. */
            code: string;
            /** @description The id of the item that it came with. */
            item: string;
        };
        /** @description The counts of one item, across all users. */
        ItemStock: {
            /**
             * Format: int64
             * @description How many users have been given in all, by prizes, offers, adjustments and opening balances.
             *     It leaves out those that an undo took back.
             */
            given: number;
            /**
             * Format: int64
             * @description How many more can be won or bought. It is null if the item has neither `stock` nor `codes`.
             */
            left: number | null;
            /** @description Whether no more are left than the item's `warn_at`. */
            low: boolean;
        };
        /** @description A count for each item, by the item's id. No count is 0. */
        Items: {
            [key: string]: number;
        };
        /** @description One rule key whose value differs between a version and the one before it. */
        KeyChange: {
            /** @description The earlier value. It is null if the earlier version left the key out. */
            from: unknown;
            /** @description The path of the key, such as `rewards.daily[2]`. */
            key: string;
            /** @description The new value. It is null if the new version leaves the key out. */
            to: unknown;
        };
        /** @description The top of a leaderboard. */
        Leaderboard: {
            /**
             * @description Whether the board lacks some writes that were made before the request. That happens only in
             *     a long burst of writes. It is left out unless it is true.
             */
            behind?: boolean;
            /** @description The users at the top, with the best value first. */
            entries: components["schemas"]["Entry"][];
            from?: components["schemas"]["Day"] | null;
            to?: components["schemas"]["Day"] | null;
        };
        /** @description A user who is stored, but cannot be exported. */
        LeftOut: {
            /** @description Why the user cannot be exported. */
            detail: string;
            /** @description The user's id. */
            user: components["schemas"]["UserId"];
        };
        /** @description One track, with its latest version. */
        ListedTrack: {
            /** @description The track's id. */
            id: components["schemas"]["TrackId"];
            /** @description The track's rule keys, as they were given. */
            keys: {
                [key: string]: unknown;
            };
            /** @description Whether today, in the default zone, is within the track's dates. */
            running: boolean;
            /**
             * Format: int32
             * @description The number of its latest version.
             */
            version: number;
        };
        /** @description One version of a track, or of the catalog. */
        ListedVersion: {
            /** @description The name of the API key that made it, if that was a named key. */
            api_key?: string | null;
            /**
             * Format: date-time
             * @description When the version was made.
             */
            at: string;
            /** @description How the version was made. */
            by: components["schemas"]["Origin"];
            /** @description How it differs from the version before. */
            changes: components["schemas"]["KeyChange"][];
            /** @description All the keys of this version. */
            keys: {
                [key: string]: unknown;
            };
            /**
             * Format: int32
             * @description The version's number, counting from 1.
             */
            version: number;
        };
        /** @description A request to check a past day. */
        MakeUp: {
            /** @description The day to check. */
            day: components["schemas"]["Day"];
            /** @description If true, the request answers as a real one would, but stores nothing. */
            dry_run?: boolean | null;
            price?: components["schemas"]["Price"] | null;
            /** @description Why this is done. It is copied to the event. */
            reason?: string | null;
            /** @description Your own label for where the request came from. It is copied to the event. */
            source?: string | null;
            /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
            zone?: string | null;
        };
        /** @description How users make up missed days. This is the table `make_up` of a track's rules. */
        MakeUpRules: {
            /**
             * @description Whether a day before the user's first checked one can be made up.
             * @default true
             */
            before_first?: boolean;
            /**
             * @description Whether users may make up days themselves. It is `self_check_in` if left out.
             * @default null
             */
            by_user?: boolean | null;
            /**
             * Format: int32
             * @description What a make-up costs in points.
             * @default 0
             */
            cost?: number;
            /**
             * Format: int32
             * @description How many make-ups a user may make in a month.
             * @default 3
             */
            per_month?: number;
            /**
             * Format: int32
             * @description How many days back a make-up can reach.
             */
            window_days?: number;
        };
        /** @description One member of a group. */
        MemberExport: {
            /**
             * Format: date-time
             * @description When they joined.
             */
            joined_at: string;
            /** @description The user's id. */
            user: components["schemas"]["UserId"];
        };
        /** @description A group that a user is in. */
        Membership: {
            /** @description The group's id. */
            id: string;
            /** @description What the group is called. */
            name?: string | null;
        };
        /** @description A request to move another user into this one. */
        Merge: {
            /** @description The user to move, who is then erased. */
            from: components["schemas"]["UserId"];
        };
        /**
         * @description A year and a month.
         * @example 2026-08
         */
        Month: string;
        /**
         * @description One month of an export. Days are numbered from 1, and the optional lists are left out if they
         *     are empty. A day in `rest_days`, `paused` or `days_off` is excused, unless it is checked or
         *     frozen.
         */
        MonthExport: {
            /** @description The days that are checked, including those in `made_up`. */
            checked: number[];
            /** @description The days that were declared off for everyone. */
            days_off?: number[];
            /** @description The days that are frozen. */
            frozen: number[];
            /** @description The days of `frozen` on which no freeze was spent. */
            frozen_free?: number[];
            /** @description The days that were checked by a make-up. */
            made_up: number[];
            /** @description The month that the days are in. */
            month: components["schemas"]["Month"];
            /** @description The days that were in one of the user's pauses. */
            paused?: number[];
            /** @description The days that were rest days. */
            rest_days?: number[];
            /** @description The checked days that a correction took away. Checking them again earns nothing. */
            revoked: number[];
        };
        /** @description A prize for checking a number of days in the current month. */
        MonthPrize: {
            /**
             * Format: int32
             * @description How many checked days it needs. For a full month, that leaves out the rest days and days off
             *     that are not checked.
             */
            days: number;
            /** @description Whether it is, or includes, the prize for a full month. */
            full: boolean;
            /** @description Whether it has been paid in full. A prize can be reached without that, as by an import. */
            paid: boolean;
            /** @description What it pays. */
            prize: components["schemas"]["Prize"];
            /** @description Whether the user has already reached it this month. */
            reached: boolean;
        };
        /** @description One user's days in one month. Days are numbered from 1. */
        MonthState: {
            /**
             * @description The sum of each day's activities, by the day's number. Only `/months` gives it, on a track
             *     with a goal.
             */
            amounts?: {
                [key: string]: number;
            } | null;
            /**
             * @description The past days that came before the user's first. Do not draw them as missed. Only `/months`
             *     gives it.
             */
            before_first?: number[] | null;
            /** @description The days that are checked, including those in `made_up`. */
            checked: number[];
            /**
             * Format: int32
             * @description How many days are checked.
             */
            count: number;
            /**
             * @description The days that need no check-in. This includes today and later days that will be excused if
             *     they are left unchecked.
             */
            excused: number[];
            /** @description The missed days that are frozen, and so keep the streak going. */
            frozen: number[];
            /** @description The days that were checked by a make-up. */
            made_up: number[];
            /** @description The month that the days are in. */
            month: components["schemas"]["Month"];
        };
        /** @description A range of months, earliest first. */
        Months: {
            /** @description The user's days in each month. */
            months: components["schemas"]["MonthState"][];
        };
        /** @description Which removed endpoint's events to move, and where to. */
        MoveDeliveries: {
            /** @description The name of an endpoint that has left the configuration. */
            endpoint: string;
            /** @description The name of the configured endpoint that is to get them. */
            to: string;
        };
        /** @description One user on a leaderboard that users see. */
        NamedEntry: {
            /** @description Whether this is the user who sees the board. */
            mine: boolean;
            /**
             * @description The user's display name. In a group, it is null if they have none. Elsewhere, it is null if
             *     the viewer is a guest and this user is not.
             */
            name: string | null;
            /**
             * Format: int64
             * @description Users with the same value share a rank, and the next rank is skipped.
             */
            rank: number;
            /**
             * Format: int64
             * @description The number that the leaderboard ranks by.
             */
            value: number;
        };
        /** @description Codes to add to an item's pool. */
        NewCodes: {
            /**
             * @description The codes, in the order in which to give them. Each has up to 500 characters. Spaces around
             *     a code are dropped, and letter case is kept.
             */
            codes: string[];
        };
        /** @description The days to excuse for every user. */
        NewDaysOff: {
            /** @description The first day. It may be up to 28 days ago. */
            from: components["schemas"]["Day"];
            /** @description Why the days are off. Users see this on their calendars. */
            reason: string;
            /** @description The last day. */
            to: components["schemas"]["Day"];
            /** @description The id of one track. If it is left out, the days are off in every track. */
            track?: string | null;
        };
        /** @description Users to add to a group. */
        NewMembers: {
            /** @description Their ids. They need not have checked in yet. */
            users: components["schemas"]["UserId"][];
        };
        /** @description The days to pause. */
        NewPause: {
            /** @description The first day of the pause. */
            from: components["schemas"]["Day"];
            /** @description The last day of the pause. */
            to: components["schemas"]["Day"];
            /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
            zone?: string | null;
        };
        /** @description The notices that are due. */
        NoticeBacklog: {
            /**
             * Format: int64
             * @description How many users may have a notice. A user counts once for each track.
             */
            due: number;
            /**
             * Format: int64
             * @description How long the first of them has waited.
             */
            lag_seconds: number;
        };
        /**
         * @description Which reminders and notices of lost streaks a track sends. This is the table `notices` of its
         *     rules.
         */
        NoticeRules: {
            /** @default null */
            lost_after_minutes?: number | null;
            /** @default null */
            remind_at?: components["schemas"]["TimeOfDay"] | null;
            /**
             * Format: int32
             * @description Users with no streak are reminded for this many days after their last checked one.
             */
            remind_for_days?: number;
            /**
             * @description Whether to send a notice when a streak is lost.
             * @default false
             */
            streak_lost?: boolean;
        };
        /** @description Whom to ask to check in. */
        Nudge: {
            /** @description The id of a group that both users are in. */
            group: string;
            /** @description Their `member` in that group. An API key may give their id instead. */
            member: string;
        };
        /** @description What came of a nudge. */
        NudgeResult: {
            /** @description It is false if the user had nudged this member today already, so that nothing was sent. */
            new: boolean;
        };
        /** @description Something to spend points on. */
        Offer: {
            ends?: components["schemas"]["Day"] | null;
            /** @description What the buyer gets. It can include points only through a draw. */
            gives: components["schemas"]["Prize"];
            /**
             * Format: int32
             * @description How often one user can buy it in a month of their own calendar.
             */
            per_month?: number | null;
            /**
             * Format: int32
             * @description How often one user can ever buy it.
             */
            per_user?: number | null;
            /**
             * Format: int32
             * @description The price in points.
             */
            price: number;
            starts?: components["schemas"]["Day"] | null;
            title?: components["schemas"]["Title"] | null;
            /** @description The track that its freezes are for. Only those who can see that track can see the offer. */
            track?: components["schemas"]["TrackId"];
        };
        /**
         * @description A user's opening balances. They are added to what the user holds, once for ever: a later import
         *     of any opening balances leaves that user as they are. Undoing the import does not take them back.
         */
        Opening: {
            /**
             * Format: int64
             * @description The user's make-up cards.
             */
            cards?: number | null;
            earned_on?: components["schemas"]["Day"] | null;
            items?: components["schemas"]["Items"] | null;
            /**
             * Format: int64
             * @description The user's points.
             */
            points?: number | null;
        };
        /** @description What became of an import's opening balances. One that is all zeros is passed over. */
        OpeningsReport: {
            /**
             * Format: int64
             * @description How many users were given theirs.
             */
            added: number;
            /**
             * Format: int64
             * @description How many users had been given one before, and were left as they are.
             */
            existing: number;
            /**
             * Format: int64
             * @description How many of their points were so old that they expired at once.
             */
            expired_points: number;
            /** @description The users who could not be given theirs. */
            rejected: components["schemas"]["RejectedOpening"][];
        };
        /** @description The state of the background work. */
        Operations: {
            backups?: components["schemas"]["BackupState"] | null;
            /** @description Whether there are writes that the leaderboards have yet to take in. */
            boards_behind: boolean;
            catch_up?: components["schemas"]["CatchUpState"] | null;
            clock_leap?: components["schemas"]["ClockLeap"] | null;
            /**
             * Format: date-time
             * @description When the database was found to be an earlier copy. It is null unless that was in the last
             *     week.
             */
            database_went_back_at?: string | null;
            /**
             * Format: date-time
             * @description When this server last finished an archive pass.
             */
            last_archive?: string | null;
            notices?: components["schemas"]["NoticeBacklog"] | null;
            /**
             * Format: int64
             * @description How many of Redis's 64 shards this server is not reading, because they are down or behind.
             *     SQL answers their reads meanwhile.
             */
            redis_shards_behind: number;
            /**
             * Format: int64
             * @description How many users are stored.
             */
            users: number;
            /** @description The backlog of each webhook endpoint. */
            webhooks: components["schemas"]["EndpointState"][];
        };
        /**
         * @description How a version was made: from the configuration `file`, through the `api`, in the `console`, or
         *     by the `restore` of an export. Release 0.2 also made one when rules had `left_file`.
         * @enum {string}
         */
        Origin: "file" | "left_file" | "api" | "console" | "restore";
        /** @description What a check-in, a make-up or an activity did. */
        Outcome: {
            /**
             * Format: int32
             * @description The points that were charged.
             */
            cost: number;
            /** @description The day that the request counted for. */
            day: components["schemas"]["Day"];
            /**
             * @description Whether this request checked the day. It is false for a repeat, and for an activity that
             *     does not reach the goal.
             */
            new: boolean;
            /**
             * Format: int32
             * @description The day's bit in its month's bitmap. The first day of a month is bit 0.
             */
            offset: number;
            /**
             * Format: int32
             * @description It is 128 if the user was the 128th to check in to the track on `day`. A repeat gives the same
             *     number. A make-up and a late check-in have none.
             */
            order?: number | null;
            /** @description All that was earned, before `cost` is taken off. */
            reward: components["schemas"]["Reward"];
            /** @description The user's state afterwards, with the month of `day`. */
            state: components["schemas"]["State"];
        };
        /** @description An event that a webhook endpoint has not taken yet. */
        OwedDelivery: {
            /**
             * Format: date-time
             * @description The event's time.
             */
            at: string;
            /**
             * Format: int32
             * @description How many attempts have failed.
             */
            attempts: number;
            /** @description The endpoint's `name`, or else its URL without the query. */
            endpoint: string;
            /** @description Why the last attempt failed. It is empty if none has. */
            error: string;
            /** @description The event's id. */
            event: string;
            /** @description Whether the event has used up its attempts. */
            set_aside: boolean;
            /** @description The event's user. */
            user: components["schemas"]["UserId"];
        };
        /** @description A group as one of its members sees it. It has no user's id. */
        OwnGroup: {
            /** @description The group's id. */
            id: string;
            /** @description The members, with the longest current streak first. It is empty if there are more than 200. */
            members: components["schemas"]["FellowMember"][];
            /** @description What the group is called. */
            name: string | null;
            shared_streak: components["schemas"]["GroupStreak"] | null;
            /**
             * Format: int64
             * @description How many members it has.
             */
            size: number;
        };
        /** @description One page of the groups that a user is in, and can see. */
        OwnGroups: {
            /** @description The groups, in the order of their ids. */
            groups: components["schemas"]["OwnGroup"][];
            /** @description Pass this as `after`. It is null on the last page. */
            next: string | null;
        };
        /**
         * @description Who set a pause: the `user`, or an `operator` with an API key. Only a pause that the user set
         *     uses up their allowance.
         * @enum {string}
         */
        PausedBy: "user" | "operator";
        /**
         * @description The highest that a user's counts stood before a correction lowered them. A count earns prizes
         *     again only once it passes its peak, so nothing is paid twice.
         */
        Peaks: {
            /** @description Months that have been full. One that has ended and is still full needs no entry. */
            full_months?: components["schemas"]["Month"][];
            /**
             * @description How many laps the user's streaks are below their peak, by the length of a lap. That many
             *     further laps pay nothing.
             */
            lost_laps?: {
                [key: string]: number;
            };
            /**
             * @description The peak of the number of checked days in a month, by month. A month whose count never fell
             *     needs no entry.
             */
            months: {
                [key: string]: number;
            };
            /**
             * Format: int32
             * @description The peak of the number of checked days in all.
             */
            total: number;
            /** @description The same for the recent weeks of a weekly track, by each week's first day. */
            weeks?: {
                [key: string]: number;
            };
        };
        /**
         * @description How long a board's period is. A week starts on the track's `week_start`.
         * @enum {string}
         */
        Period: "day" | "week" | "month";
        /**
         * @description The points in a prize. daybit draws an amount from `min` to `max` at random, and every amount is
         *     equally likely. For a fixed amount, the two are equal.
         */
        PointRange: {
            /**
             * Format: int32
             * @description The highest amount.
             */
            max: number;
            /**
             * Format: int32
             * @description The lowest amount.
             */
            min: number;
        };
        /** @description When points expire. With neither key, they never do. */
        PointsExpire: {
            /** @default null */
            after_months?: number | null;
            /** @default null */
            after_years?: number | null;
        };
        /** @description The preferences to change, in one track. */
        PreferencesPatch: {
            /**
             * Format: int32
             * @description The user's own goal. A user may choose one of the track's `goals`, and an API key may set
             *     any. Null goes back to the track's goal.
             */
            goal?: number | null;
            remind_at?: components["schemas"]["RemindAt"] | null;
            /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
            zone?: string | null;
        };
        /** @description What a make-up takes from the balances. A free one takes 0 of each. */
        Price: {
            /**
             * Format: int32
             * @description The make-up cards that it uses.
             */
            cards: number;
            /**
             * Format: int32
             * @description The points that it costs.
             */
            points: number;
        };
        /** @description What a rule gives. A file may write it as just a number of points. */
        Prize: {
            /**
             * Format: int32
             * @description The make-up cards that it gives.
             */
            cards: number;
            /** @description The id of a draw of the catalog. The prize also gives one of that draw's rows. */
            draw?: string | null;
            /**
             * Format: int32
             * @description The freezes that it gives.
             */
            freezes: number;
            items: components["schemas"]["Items"];
            /** @description The points that it gives. */
            points: components["schemas"]["PointRange"];
        };
        /** @description An error, in the form of RFC 9457. */
        Problem: {
            /** @description A stable name for programs to match on. */
            code: string;
            /** @description The cause, in English. */
            detail: string;
            /**
             * Format: int32
             * @description The HTTP status.
             */
            status: number;
            /** @description The phrase of the HTTP status. It is in Chinese if `Accept-Language` prefers that. */
            title: string;
        };
        /** @description A request to buy an offer. */
        Purchase: {
            /** @description The offer's id in the catalog's `shop`. */
            offer: string;
            /**
             * Format: int32
             * @description The price that the user was shown, in points. If the offer now has another, the request is
             *     refused with `price_changed`.
             */
            price?: number | null;
        };
        /** @description The user's state after a purchase, with what the purchase gave. */
        PurchaseOutcome: {
            /** @description This is private to daybit's own calendar. It is given only under `/v1/me`. */
            basis?: string | null;
            boost?: components["schemas"]["Boost"] | null;
            /**
             * Format: int64
             * @description The user's make-up cards, which all tracks share.
             */
            cards: number;
            /** @description Whether today is checked. */
            checked_today: boolean;
            /** @description The time at which the user's day starts. */
            day_start: components["schemas"]["DayStart"];
            expiring?: components["schemas"]["ExpiringPoints"] | null;
            /**
             * Format: int64
             * @description The user's freezes in this track. A freeze keeps the streak going over a missed day.
             */
            freezes: number;
            /** @description Whether your app or your staff have hidden the user from the leaderboards. */
            hidden_from_boards: boolean;
            /** @description How many the user holds of each item. Items at 0 are left out. */
            items: components["schemas"]["Items"];
            last_checked?: components["schemas"]["Day"] | null;
            /**
             * Format: int64
             * @description What is left of this month's allowance of make-ups, plus the user's cards.
             */
            make_ups_left: number;
            /** @description The month that was asked for, or that of the day that was written, or else today's. */
            month: components["schemas"]["MonthState"];
            /** @description The name that leaderboards show. */
            name?: string | null;
            /**
             * Format: date-time
             * @description The time on the server's clock.
             */
            now: string;
            /**
             * Format: int32
             * @description It is 128 if the user was the 128th to check in today. It is left out unless they have.
             */
            order_today?: number | null;
            /**
             * Format: int32
             * @description How many days the user may still pause in this calendar year.
             */
            pause_days_left: number;
            /** @description The pauses that are not over yet, earliest first. */
            pauses: components["schemas"]["DayRange"][];
            /**
             * Format: int64
             * @description The user's points, which all tracks share.
             */
            points: number;
            /** @description The goal and the reminder time that the user chose for this track. */
            preferences: components["schemas"]["TrackPreferences"];
            progress?: components["schemas"]["GoalProgress"] | null;
            remind_at?: components["schemas"]["RemindAt"] | null;
            /** @description What the offer and its draw gave. A repeat gives the same again. */
            reward: components["schemas"]["Reward"];
            /**
             * @description The lengths of the current and the longest streak, and the total of checked days. A streak
             *     stays current while today is still open.
             */
            streak: components["schemas"]["Streak"];
            streak_repair?: components["schemas"]["RepairOffer"] | null;
            /** @description The user's date, by their zone and day start. */
            today: components["schemas"]["Day"];
            /**
             * Format: date-time
             * @description When the user's today ends.
             */
            today_ends_at: string;
            /**
             * Format: date-time
             * @description When the user's today begins on their clock. It lies ahead for a user who has just moved
             *     west, because their today does not go back.
             */
            today_starts_at: string;
            /** @description The track that the streak, the days and the freezes belong to. */
            track: components["schemas"]["TrackId"];
            /** @description The daily and monthly prizes that lie ahead. */
            upcoming: components["schemas"]["Upcoming"];
            /** @description The user's id. */
            user: components["schemas"]["UserId"];
            week?: components["schemas"]["WeekState"] | null;
            /** @description The time zone that decides the user's today. */
            zone: string;
            /** @description Whether the user has a stored zone of their own. */
            zone_set: boolean;
        };
        /** @description Where a user stands among the users who have a name, or among the members of a group. */
        Ranking: {
            /**
             * Format: int64
             * @description The user's rank, counting from 1.
             */
            rank: number;
            /**
             * Format: int64
             * @description The number that the leaderboard ranks by. On a board without a period, it comes from the
             *     user's state, so it can be newer than their entry.
             */
            value: number;
        };
        /** @description A day that was not imported. */
        Rejected: {
            /** @description The error code that says why, such as `day_in_future`. */
            code: string;
            /** @description The day that was rejected. */
            day: components["schemas"]["Day"];
            /** @description The user's id. */
            user: components["schemas"]["UserId"];
        };
        /** @description An opening balance that was not imported. */
        RejectedOpening: {
            /** @description The error code that says why, such as `store_unavailable`. */
            code: string;
            /** @description The user's id. */
            user: components["schemas"]["UserId"];
        };
        /**
         * @description When to remind a user, on their own clock, or `off` for never.
         * @example 07:30
         */
        RemindAt: string;
        /** @description A lost streak that can still be bought back. */
        RepairOffer: {
            /** @description The missed days that the repair would freeze, earliest first. */
            days: components["schemas"]["Day"][];
            /**
             * Format: int32
             * @description How many repairs the user may still buy this month. It is null if there is no limit.
             */
            left: number | null;
            /**
             * Format: int32
             * @description What it costs in points.
             */
            price: number;
            /**
             * Format: int32
             * @description The current streak that it would give.
             */
            streak: number;
            /** @description The last day on which it can be bought. */
            until: components["schemas"]["Day"];
        };
        /** @description What one page of a repair did. */
        RepairReport: {
            /** @description The differences that remain. */
            differences: components["schemas"]["Difference"][];
            /** @description The differences that were repaired. */
            mended: components["schemas"]["Difference"][];
            /**
             * @description The differences in the totals of points and the counts of items that were repaired. Only the
             *     last page has any.
             */
            mended_books?: string[];
            /** @description Pass this as `after` to go on. It is null on the last page. */
            next?: string | null;
            /**
             * Format: int64
             * @description How many users were compared.
             */
            users: number;
        };
        /** @description Which deliveries to try again. With neither field, it means all that were set aside. */
        Resend: {
            /** @description Only the deliveries to the endpoint of this name are queued. */
            endpoint?: string | null;
            /** @description Only the deliveries of the event with this id are queued. */
            event?: string | null;
        };
        /** @description What a request to send again did. */
        Resent: {
            /**
             * Format: int64
             * @description How many deliveries are due again.
             */
            queued: number;
        };
        /** @description Exported users to put back. */
        Restore: {
            /** @description If true, the request reports what would happen, but stores nothing. */
            dry_run?: boolean | null;
            /** @description If true, users who have been erased here since the export are restored too. */
            include_erased?: boolean | null;
            upload?: components["schemas"]["Upload"] | null;
            /** @description The users, as an export gave them. */
            users: components["schemas"]["UserExport"][];
        };
        /** @description One part of a ledger that is too long for one request. */
        RestoreEvents: {
            /** @description If true, the request checks the events, but stores nothing. */
            dry_run?: boolean | null;
            /** @description The events of this part, oldest first. */
            events: components["schemas"]["Event"][];
            /**
             * Format: int32
             * @description How many events come before this part.
             */
            first: number;
            /** @description A name that you make up. It is the same for each part. */
            upload: string;
            /** @description The user whose ledger this is. */
            user: components["schemas"]["UserId"];
        };
        /** @description What a restore did. */
        RestoreReport: {
            /** @description The users who were already here with other data. They are left as they are. */
            conflicts: components["schemas"]["UserId"][];
            /**
             * Format: int64
             * @description How many users were left out, because they have been erased here since the export.
             */
            erased: number;
            /**
             * Format: int64
             * @description How many users were already here, with the same days, settings and balances.
             */
            existing: number;
            /**
             * Format: int64
             * @description How many users were restored.
             */
            restored: number;
        };
        /** @description User retention, which is how many of one day's users came back. */
        Retention: {
            /** @description For each number of days, how many of those users were checked exactly that much later. */
            retained: {
                [key: string]: number;
            };
            /**
             * Format: int64
             * @description The number of users who were checked on that day.
             */
            users: number;
        };
        /** @description All the prizes that one check-in or make-up earned, added up, or all that a purchase gave. */
        Reward: {
            /**
             * Format: int64
             * @description The make-up cards that were earned.
             */
            cards: number;
            /** @description The codes that came with the items. */
            codes?: components["schemas"]["ItemCode"][];
            /**
             * Format: int64
             * @description The freezes that were earned.
             */
            freezes: number;
            /** @description The items that were earned. */
            items: components["schemas"]["Items"];
            /** @description The streak lengths whose milestones were reached, such as 7. */
            milestones: number[];
            /** @description What each rule paid. The parts add up to the reward. */
            parts: components["schemas"]["RewardPart"][];
            /**
             * Format: int64
             * @description All points earned, before any cost.
             */
            points: number;
            /**
             * @description The ids of the items that a prize could not give, because they had run out or the user is a
             *     guest.
             */
            sold_out?: string[];
        };
        /** @description What one rule paid, or what the draw of its prize gave. */
        RewardPart: {
            /**
             * Format: int64
             * @description The make-up cards that it gave.
             */
            cards?: number;
            /**
             * Format: int32
             * @description The number that the prize is listed under, such as a milestone's length.
             */
            days?: number | null;
            /** @description The id of the draw, if the part is what a draw gave. */
            draw?: string | null;
            /**
             * Format: int64
             * @description The freezes that it gave.
             */
            freezes: number;
            /** @description The items that it gave. */
            items?: components["schemas"]["Items"];
            /**
             * Format: int64
             * @description The points that it paid.
             */
            points: number;
            /**
             * Format: int32
             * @description The index of the row that was drawn, counting from 0. A dry run draws nothing, and has none.
             */
            row?: number | null;
            /** @description The rule that paid. */
            rule: components["schemas"]["RewardRule"];
        };
        /**
         * @description A rule that pays, by its key in the configuration. `boosts` stands for the points that boosts
         *     added to the other rules' prizes, and `shop` for an offer.
         * @enum {string}
         */
        RewardRule: "daily" | "milestones" | "every" | "earn_every" | "monthly" | "totals" | "boosts" | "shop";
        /** @description The table `rewards`, which says what earns which prize. */
        RewardRules: {
            /**
             * @description Whether `daily` starts over after its last prize. If not, that prize repeats.
             * @default false
             */
            cycle?: boolean;
            /**
             * @description A ladder of prizes: the nth day earns the nth one.
             * @default [
             *       {
             *         "cards": 0,
             *         "draw": null,
             *         "freezes": 0,
             *         "items": {},
             *         "points": {
             *           "max": 10,
             *           "min": 10
             *         }
             *       }
             *     ]
             */
            daily?: components["schemas"]["Prize"][];
            /**
             * @description Which count of days picks the prize from `daily`.
             * @default streak
             */
            daily_by?: components["schemas"]["DailyBy"];
            /**
             * @description Prizes for each multiple of a length that a streak reaches.
             * @default {}
             */
            every?: {
                [key: string]: components["schemas"]["Prize"];
            };
            /**
             * @description Prizes for a streak's length. A user earns each one once.
             * @default {
             *       "7": {
             *         "cards": 0,
             *         "draw": null,
             *         "freezes": 0,
             *         "items": {},
             *         "points": {
             *           "max": 50,
             *           "min": 50
             *         }
             *       },
             *       "30": {
             *         "cards": 0,
             *         "draw": null,
             *         "freezes": 0,
             *         "items": {},
             *         "points": {
             *           "max": 300,
             *           "min": 300
             *         }
             *       },
             *       "100": {
             *         "cards": 0,
             *         "draw": null,
             *         "freezes": 0,
             *         "items": {},
             *         "points": {
             *           "max": 1000,
             *           "min": 1000
             *         }
             *       },
             *       "365": {
             *         "cards": 0,
             *         "draw": null,
             *         "freezes": 0,
             *         "items": {},
             *         "points": {
             *           "max": 5000,
             *           "min": 5000
             *         }
             *       }
             *     }
             */
            milestones?: {
                [key: string]: components["schemas"]["Prize"];
            };
            /**
             * @description Prizes for a number of checked days in one month, or for a `full` month.
             * @default {}
             */
            monthly?: {
                [key: string]: components["schemas"]["Prize"];
            };
            /**
             * @description Prizes for a number of checked days in all.
             * @default {}
             */
            totals?: {
                [key: string]: components["schemas"]["Prize"];
            };
        };
        /** @description One row of a draw. */
        RowOdds: {
            /**
             * Format: double
             * @description The chance, from 0 to 1. It is 0 if the row has run out, or if it has a limited item and the
             *     user is a guest.
             */
            chance: number;
            /** @description What the winner gets. */
            gives: components["schemas"]["Prize"];
        };
        /** @description One version of a track's rules, of the catalog, or of a declaration of days off. */
        RuleVersion: {
            /**
             * @description This is true if users already had days under daybit's default rules when this first version
             *     was made. Those days keep the default rules. Any other first version applies to all earlier
             *     days too.
             */
            after_defaults?: boolean;
            /** @description The name of the API key that made it, if that was a named key. */
            api_key?: string | null;
            /**
             * Format: date-time
             * @description When the version was made.
             */
            at: string;
            /** @description How the version was made. */
            by: components["schemas"]["Origin"];
            /**
             * @description The part of the configuration file that this version applied. It is left out of versions that
             *     do not come from the file.
             */
            file_keys?: Record<string, never> | null;
            /** @description All the keys of this version. */
            keys: {
                [key: string]: unknown;
            };
            /**
             * @description What this is a version of: `catalog`, `tracks/ID`, `days-off/ID`, or `clock` for the default
             *     zone and day start.
             */
            subject: string;
            /**
             * Format: int32
             * @description The version's number. Each subject's versions count from 1.
             */
            version: number;
        };
        /** @description The rules that are in force in one track. */
        Rules: {
            announce_from?: components["schemas"]["Day"] | null;
            /** @description If it is set, the track exists only for the members of this group. Only an API key is told it. */
            audience?: string | null;
            /** @description The days on which everyone earns more points. */
            boosts: components["schemas"]["DatedBoost"][];
            /** @description When a day starts for users who have not chosen. It is the same in every track. */
            day_start: components["schemas"]["DayStart"];
            days_per_week?: number | null;
            ends?: components["schemas"]["Day"] | null;
            /** @description How users earn freezes. */
            freezes: components["schemas"]["FreezeRules"];
            /**
             * Format: int32
             * @description If it is set, a day is checked when its activities add up to this amount.
             */
            goal?: number | null;
            goal_unit?: components["schemas"]["Title"] | null;
            /** @description The goals that a user may choose for themselves. The API key may set any. */
            goals: number[];
            /**
             * Format: int32
             * @description How many minutes late the API key may report a check-in or an activity.
             */
            late_minutes: number;
            /** @description How users make up for missed days. */
            make_up: components["schemas"]["MakeUpRules"];
            /** @description Which notices the track sends. */
            notices: components["schemas"]["NoticeRules"];
            /**
             * Format: int32
             * @description How many days of a calendar year a user may pause.
             */
            pause_days_per_year: number;
            /** @description The days of the week that need no check-in. */
            rest_days: components["schemas"]["Weekday"][];
            /** @description What check-ins earn. */
            rewards: components["schemas"]["RewardRules"];
            /**
             * @description Whether users may check in and report activities themselves. If not, only the API key can. A
             *     track that leaves this out follows the track `default`.
             */
            self_check_in: boolean;
            /** @description Whether users may undo their own check-in, on the same day. */
            self_undo: boolean;
            starts?: components["schemas"]["Day"] | null;
            streak_repair?: components["schemas"]["StreakRepairRules"] | null;
            title?: components["schemas"]["Title"] | null;
            /** @description The track's id. */
            track: components["schemas"]["TrackId"];
            /** @description Whether users may have their own zone and day start. It is the same in every track. */
            user_zones: boolean;
            /** @description The day on which a week begins, in a track that has `days_per_week`. */
            week_start: components["schemas"]["Weekday"];
            /** @description The zone of users who have none. It is the same in every track. */
            zone: string;
            /**
             * Format: int32
             * @description How often a user may change their zone in a month. It is the same in every track.
             */
            zone_changes_per_month: number;
        };
        /** @description What an export holds of the rules. */
        RulesExport: {
            /** @description The secret behind random prizes, in base64. Exports of earlier releases lack it. */
            dice_key?: string | null;
            /** @description The versions, oldest first. */
            rules: components["schemas"]["RuleVersion"][];
        };
        /** @description One step of the ladder of daily prizes. */
        Rung: {
            bonus?: components["schemas"]["Prize"] | null;
            /**
             * Format: int32
             * @description The number of days that earns this step. `daily_by` says whether those are days of the
             *     streak, of the month or in all. On a weekly track, `streak` means the checked days of the
             *     week.
             */
            count: number;
            /**
             * @description Whether its prize has been paid in full. It is false for a step that was reached without
             *     that, as by a make-up, or with no room for its freeze.
             */
            paid: boolean;
            /** @description The daily prize for this step. */
            prize: components["schemas"]["Prize"];
            /** @description Whether the user has already reached this step. */
            reached: boolean;
        };
        /** @description A track's title, and its first and last day if it has them. */
        RunningTrack: {
            ends?: components["schemas"]["Day"] | null;
            /** @description The track's id. */
            id: components["schemas"]["TrackId"];
            starts?: components["schemas"]["Day"] | null;
            title?: components["schemas"]["Title"] | null;
        };
        /** @description The settings to change. */
        SettingsPatch: {
            day_start?: components["schemas"]["DayStart"] | null;
            /**
             * @description If true, a change of zone or day start ignores the monthly limit, and does not count against
             *     it. It does not override `user_zones = false`.
             */
            force?: boolean | null;
            /** @description If true, the user is kept off every leaderboard, and their page tells them so. */
            hidden_from_boards?: boolean | null;
            /**
             * @description The name that leaderboards show. Null removes it, and so does a name with no visible
             *     character.
             */
            name?: string | null;
            remind_at?: components["schemas"]["RemindAt"] | null;
            /** @description The user's IANA time zone, such as `Asia/Shanghai`. */
            zone?: string | null;
        };
        /** @description The users who share a streak. */
        SharedStreakRequest: {
            since?: components["schemas"]["Day"] | null;
            /** @description The id of a track whose streaks count days. It is `default` if left out. */
            track?: string | null;
            /** @description The ids of 2 to 50 users. */
            users: components["schemas"]["UserId"][];
        };
        /** @description A streak that several users keep together. */
        SharedStreakState: {
            /**
             * Format: int32
             * @description The length of the streak, in days.
             */
            current: number;
            /**
             * @description The users for whom today is not yet checked, frozen or excused. If their zones give them
             *     different dates, today is the earliest of those.
             */
            waiting_for: components["schemas"]["UserId"][];
        };
        /**
         * @description Prizes that a user reached without being paid them, as by a make-up or an import. Only those
         *     that the calendar may still show are kept.
         */
        SkippedPrizes: {
            day?: components["schemas"]["Day"] | null;
            /**
             * Format: int32
             * @description The lowest count of days whose prize was skipped. A full month counts as 0.
             */
            first: number;
            /**
             * Format: int32
             * @description The highest count of days whose prize was skipped.
             */
            last: number;
            /** @description The rule that lists them, which is `daily` or `monthly`. */
            rule: components["schemas"]["RewardRule"];
        };
        /** @description One user's streak, balances and settings, in one track. */
        State: {
            /** @description This is private to daybit's own calendar. It is given only under `/v1/me`. */
            basis?: string | null;
            boost?: components["schemas"]["Boost"] | null;
            /**
             * Format: int64
             * @description The user's make-up cards, which all tracks share.
             */
            cards: number;
            /** @description Whether today is checked. */
            checked_today: boolean;
            /** @description The time at which the user's day starts. */
            day_start: components["schemas"]["DayStart"];
            expiring?: components["schemas"]["ExpiringPoints"] | null;
            /**
             * Format: int64
             * @description The user's freezes in this track. A freeze keeps the streak going over a missed day.
             */
            freezes: number;
            /** @description Whether your app or your staff have hidden the user from the leaderboards. */
            hidden_from_boards: boolean;
            /** @description How many the user holds of each item. Items at 0 are left out. */
            items: components["schemas"]["Items"];
            last_checked?: components["schemas"]["Day"] | null;
            /**
             * Format: int64
             * @description What is left of this month's allowance of make-ups, plus the user's cards.
             */
            make_ups_left: number;
            /** @description The month that was asked for, or that of the day that was written, or else today's. */
            month: components["schemas"]["MonthState"];
            /** @description The name that leaderboards show. */
            name?: string | null;
            /**
             * Format: date-time
             * @description The time on the server's clock.
             */
            now: string;
            /**
             * Format: int32
             * @description It is 128 if the user was the 128th to check in today. It is left out unless they have.
             */
            order_today?: number | null;
            /**
             * Format: int32
             * @description How many days the user may still pause in this calendar year.
             */
            pause_days_left: number;
            /** @description The pauses that are not over yet, earliest first. */
            pauses: components["schemas"]["DayRange"][];
            /**
             * Format: int64
             * @description The user's points, which all tracks share.
             */
            points: number;
            /** @description The goal and the reminder time that the user chose for this track. */
            preferences: components["schemas"]["TrackPreferences"];
            progress?: components["schemas"]["GoalProgress"] | null;
            remind_at?: components["schemas"]["RemindAt"] | null;
            /**
             * @description The lengths of the current and the longest streak, and the total of checked days. A streak
             *     stays current while today is still open.
             */
            streak: components["schemas"]["Streak"];
            streak_repair?: components["schemas"]["RepairOffer"] | null;
            /** @description The user's date, by their zone and day start. */
            today: components["schemas"]["Day"];
            /**
             * Format: date-time
             * @description When the user's today ends.
             */
            today_ends_at: string;
            /**
             * Format: date-time
             * @description When the user's today begins on their clock. It lies ahead for a user who has just moved
             *     west, because their today does not go back.
             */
            today_starts_at: string;
            /** @description The track that the streak, the days and the freezes belong to. */
            track: components["schemas"]["TrackId"];
            /** @description The daily and monthly prizes that lie ahead. */
            upcoming: components["schemas"]["Upcoming"];
            /** @description The user's id. */
            user: components["schemas"]["UserId"];
            week?: components["schemas"]["WeekState"] | null;
            /** @description The time zone that decides the user's today. */
            zone: string;
            /** @description Whether the user has a stored zone of their own. */
            zone_set: boolean;
        };
        /** @description A user's state. If that user's record is damaged, it has only `user`, `code` and `detail`. */
        StateAnswer: {
            /** @description This is private to daybit's own calendar. It is given only under `/v1/me`. */
            basis?: string | null;
            boost?: components["schemas"]["Boost"] | null;
            /**
             * Format: int64
             * @description The user's make-up cards, which all tracks share.
             */
            cards?: number;
            /** @description Whether today is checked. */
            checked_today?: boolean;
            /** @description The error code, if the user's state cannot be read. */
            code?: string;
            /** @description The time at which the user's day starts. */
            day_start?: components["schemas"]["DayStart"];
            /** @description Why the user's state cannot be read, in English. */
            detail?: string;
            expiring?: components["schemas"]["ExpiringPoints"] | null;
            /**
             * Format: int64
             * @description The user's freezes in this track. A freeze keeps the streak going over a missed day.
             */
            freezes?: number;
            /** @description Whether your app or your staff have hidden the user from the leaderboards. */
            hidden_from_boards?: boolean;
            /** @description How many the user holds of each item. Items at 0 are left out. */
            items?: components["schemas"]["Items"];
            last_checked?: components["schemas"]["Day"] | null;
            /**
             * Format: int64
             * @description What is left of this month's allowance of make-ups, plus the user's cards.
             */
            make_ups_left?: number;
            /** @description The month that was asked for, or that of the day that was written, or else today's. */
            month?: components["schemas"]["MonthState"];
            /** @description The name that leaderboards show. */
            name?: string | null;
            /**
             * Format: date-time
             * @description The time on the server's clock.
             */
            now?: string;
            /**
             * Format: int32
             * @description It is 128 if the user was the 128th to check in today. It is left out unless they have.
             */
            order_today?: number | null;
            /**
             * Format: int32
             * @description How many days the user may still pause in this calendar year.
             */
            pause_days_left?: number;
            /** @description The pauses that are not over yet, earliest first. */
            pauses?: components["schemas"]["DayRange"][];
            /**
             * Format: int64
             * @description The user's points, which all tracks share.
             */
            points?: number;
            /** @description The goal and the reminder time that the user chose for this track. */
            preferences?: components["schemas"]["TrackPreferences"];
            progress?: components["schemas"]["GoalProgress"] | null;
            remind_at?: components["schemas"]["RemindAt"] | null;
            /**
             * @description The lengths of the current and the longest streak, and the total of checked days. A streak
             *     stays current while today is still open.
             */
            streak?: components["schemas"]["Streak"];
            streak_repair?: components["schemas"]["RepairOffer"] | null;
            /** @description The user's date, by their zone and day start. */
            today?: components["schemas"]["Day"];
            /**
             * Format: date-time
             * @description When the user's today ends.
             */
            today_ends_at?: string;
            /**
             * Format: date-time
             * @description When the user's today begins on their clock. It lies ahead for a user who has just moved
             *     west, because their today does not go back.
             */
            today_starts_at?: string;
            /** @description The track that the streak, the days and the freezes belong to. */
            track?: components["schemas"]["TrackId"];
            /** @description The daily and monthly prizes that lie ahead. */
            upcoming?: components["schemas"]["Upcoming"];
            /** @description The user's id. */
            user: components["schemas"]["UserId"];
            week?: components["schemas"]["WeekState"] | null;
            /** @description The time zone that decides the user's today. */
            zone?: string;
            /** @description Whether the user has a stored zone of their own. */
            zone_set?: boolean;
        };
        /** @description The states of several users. */
        States: {
            /** @description There is one for each user, in the order of the request. */
            states: components["schemas"]["StateAnswer"][];
        };
        /** @description The users to read. */
        StatesRequest: {
            month?: components["schemas"]["Month"] | null;
            /** @description The id of the track. It is `default` if left out. */
            track?: string | null;
            /** @description The ids of up to 1,000 users. */
            users: components["schemas"]["UserId"][];
        };
        /**
         * @description What became of a day. A `checked` or `made_up` day adds to a streak, a `frozen` or `excused` day
         *     keeps it alive, and a `missed` day ends it. Today is `open` until it is checked, and later days
         *     are `future`.
         * @enum {string}
         */
        Status: "checked" | "made_up" | "frozen" | "excused" | "missed" | "open" | "future";
        /** @description A range of days on which one user does not have to check in. */
        StoredPause: {
            /** @description Who set the pause. */
            by: components["schemas"]["PausedBy"];
            /** @description The days that are paused. */
            days: components["schemas"]["DayRange"];
        };
        /**
         * @description A user's streaks in one track. A streak is an unbroken stretch of checked, frozen and excused
         *     days, and only its checked days add to its length.
         */
        Streak: {
            /**
             * Format: int32
             * @description The length of the streak that includes today, or yesterday while today is still open. It is
             *     0 if there is none.
             */
            current: number;
            /**
             * Format: int32
             * @description The length of the user's longest streak.
             */
            longest: number;
            /**
             * Format: int32
             * @description How many days are checked in all. This counts days even on a weekly track.
             */
            total: number;
            /** @description Whether `current` and `longest` count days or weeks. */
            unit: components["schemas"]["StreakUnit"];
        };
        /** @description A request to buy a lost streak back. */
        StreakRepair: {
            /**
             * Format: int32
             * @description The price that the user was shown, in points. If it is now another, the request is refused
             *     with `price_changed`.
             */
            price?: number | null;
        };
        /** @description How users buy a lost streak back. This is the table `streak_repair` of a track's rules. */
        StreakRepairRules: {
            /**
             * Format: int32
             * @description How many repairs a user may buy in a month. There is no limit if it is left out.
             */
            per_month?: number | null;
            /**
             * Format: int32
             * @description What a repair costs in points, however many days it freezes.
             */
            price: number;
            /**
             * Format: int32
             * @description For how many days after the first missed one a repair is offered. It is 2 if left out.
             */
            within_days?: number;
        };
        /**
         * @description What the length of a streak counts.
         * @enum {string}
         */
        StreakUnit: "day" | "week";
        /**
         * @description A summary of a user's days before the month `until`. Streaks carry on from it, so they do not
         *     need those days.
         */
        Summary: {
            last_checked?: components["schemas"]["Day"] | null;
            /**
             * Format: int32
             * @description The length of the longest streak before `until`.
             */
            longest: number;
            /**
             * Format: int32
             * @description The length of the streak that was still alive when `until` began, or 0 if there was none. On
             *     a weekly track, it counts only weeks that had ended by then.
             */
            open_run: number;
            /**
             * Format: int32
             * @description How many days were checked before `until`.
             */
            total: number;
            /** @description The first month that the summary does not include. */
            until: components["schemas"]["Month"];
            week?: components["schemas"]["WeekSummary"] | null;
        };
        /** @description A time for the test clock. */
        TestClock: {
            /**
             * Format: date-time
             * @description The time at which the clock stands from now on.
             */
            now: string;
        };
        /** @description A test event shows whether an endpoint works. It is in no ledger. */
        TestEvent: {
            /** Format: date-time */
            at: string;
            id: string;
            /** @enum {string} */
            type: "webhook.test";
            /** Format: int32 */
            version: number;
        };
        /** @description What one endpoint did with a test event. */
        TestResult: {
            /** @description The endpoint's `name`, or else its URL without the query. */
            endpoint: string;
            /** @description Why the delivery failed. It is null if the endpoint took the event. */
            error?: string | null;
        };
        /** @description The results of a test event, one for each endpoint. */
        TestResults: {
            /** @description What each endpoint did with the event. */
            results: components["schemas"]["TestResult"][];
        };
        Text64: string;
        /**
         * @description A time on a user's own clock.
         * @example 20:00
         */
        TimeOfDay: string;
        /** @description What users see a thing called. A file may give one text, or only one of the two languages. */
        Title: {
            /** @description The title in English. */
            en: string;
            /** @description The title in Chinese. */
            zh: string;
        };
        /** @description A token for one user. */
        Token: {
            /**
             * Format: date-time
             * @description When the token stops working.
             */
            expires_at: string;
            /** @description Send this as `Authorization: Bearer TOKEN`. */
            token: string;
            /** @description A link that signs the user in, and opens their calendar. */
            url: string;
        };
        /** @description A request for a user's token. */
        TokenRequest: {
            /**
             * Format: int32
             * @description How long the token lasts, in seconds. It is one day if left out, and at most 400 days.
             */
            expires_in?: number | null;
        };
        /** @description When a user's tokens were last ended, by an erasure or by `DELETE /tokens`. */
        TokensEnded: {
            /**
             * Format: date-time
             * @description Tokens that were issued up to this time are refused.
             */
            at: string;
            /** @description What becomes of the tokens that do not say when they were issued. */
            undated: components["schemas"]["UndatedTokens"];
        };
        /** @description How much of one good was issued and spent on one day, for one cause. */
        TotalExport: {
            /** @description A reward's rule, `draws`, or else the type of the events. */
            cause: string;
            /** @description The day, in the default zone. */
            day: components["schemas"]["Day"];
            /** @description It is `points`, `freezes`, `cards`, or `items.` and an id. */
            good: string;
            /**
             * Format: int64
             * @description How much was issued.
             */
            issued: number;
            /** @description The source of an adjustment, or the id of a draw. It is empty for any other cause. */
            source: string;
            /**
             * Format: int64
             * @description How much was spent.
             */
            spent: number;
            /** @description The track. */
            track: components["schemas"]["TrackId"];
        };
        /** @description What belongs to a user in one track other than the default one. */
        TrackExport: {
            /** @description The amount and the goal of each day that has had an activity. */
            activity?: components["schemas"]["DayAmount"][];
            /**
             * Format: int32
             * @description Milestones up to this length are used up, and will not be paid again.
             */
            best_streak: number;
            days_off_seen?: components["schemas"]["DaysOffId"] | null;
            /** @description A summary of what the retention limit has deleted. */
            forgotten: components["schemas"]["Summary"];
            /**
             * Format: int64
             * @description The user's freezes in this track.
             */
            freezes: number;
            /** @description The user's today at their last write. */
            last_today: components["schemas"]["Day"];
            /** @description How much of a month's allowance of make-ups is used. */
            make_ups: components["schemas"]["UsedInMonth"];
            /** @description The user's days, month by month. */
            months: components["schemas"]["MonthExport"][];
            order?: components["schemas"]["CheckInOrder"] | null;
            /** @description The user's pauses. */
            pauses?: components["schemas"]["StoredPause"][];
            peaks?: components["schemas"]["Peaks"] | null;
            preferences?: components["schemas"]["TrackPreferences"] | null;
            /** @description The recent prizes that were reached without being paid. */
            skipped?: components["schemas"]["SkippedPrizes"][];
            streak_repairs?: components["schemas"]["UsedInMonth"] | null;
            /** @description What undos have taken back, and the user can earn again. */
            undone?: components["schemas"]["UndoneDayExport"][];
        };
        /**
         * @description A track's id. The daily check-in is `default`.
         * @example default
         */
        TrackId: string;
        /** @description Every track. */
        TrackList: {
            /** @description The tracks, including those that have ended. */
            tracks: components["schemas"]["ListedTrack"][];
        };
        /** @description What a user has chosen for one track. */
        TrackPreferences: {
            /**
             * Format: int32
             * @description The user's own goal. If it is null, the track's goal applies.
             */
            goal?: number | null;
            remind_at?: components["schemas"]["RemindAt"] | null;
        };
        /** @description A user's state in every track that is running for them. */
        TrackStates: {
            /** @description The user's state in each of those tracks. */
            states: components["schemas"]["State"][];
            /** @description There is one for each state, in the same order. */
            tracks: components["schemas"]["RunningTrack"][];
        };
        /**
         * @description What becomes of a user's tokens that have no `iat`, once their tokens have been ended.
         * @enum {string}
         */
        UndatedTokens: "accepted" | "refused_until_key_writes" | "refused";
        /** @description A request to undo a write. It names the write by one of `day`, `key` and `event`. */
        Undo: {
            day?: components["schemas"]["Day"] | null;
            /** @description The id of the event of any of those writes. */
            event?: string | null;
            /** @description If true, an undo takes what is there from a user who no longer holds all that was paid. */
            force?: boolean | null;
            /** @description The `Idempotency-Key` of an activity, a purchase, an adjustment or a streak repair. */
            key?: string | null;
            /** @description Why this is done. An API key has to give it. It is copied to the event. */
            reason?: string | null;
        };
        /** @description An import to take back. */
        UndoImport: {
            /** @description The `next` of the previous page. Leave it out for the first page. */
            after?: string | null;
            /** @description If true, the request reports what would happen, but stores nothing. */
            dry_run?: boolean | null;
            /** @description The import's id. */
            id: components["schemas"]["Text64"];
        };
        /** @description What one page of an undo did. */
        UndoImportReport: {
            /**
             * Format: int64
             * @description How many days the import had added, by the events on this page. If it is 0 on every page,
             *     no import with that id has added a day.
             */
            added: number;
            /** @description Pass this as `after` for the next page. It is null after the last. */
            next: string | null;
            /**
             * Format: int64
             * @description How many days were removed.
             */
            removed: number;
        };
        /** @description What an undo has taken back from one day. */
        UndoneDayExport: {
            /** @description The codes of the prizes' items. */
            codes?: components["schemas"]["ItemCode"][];
            /** @description The day that was undone. */
            day: components["schemas"]["Day"];
            earned_in?: components["schemas"]["Month"] | null;
            /** @description The prizes that have not been earned again. */
            prizes: components["schemas"]["RewardPart"][];
            /** @description Whether it was checked, and has not been checked again. */
            was_checked: boolean;
        };
        /**
         * @description The prizes that lie ahead of a user, so that you can draw them. The amounts do not include
         *     boosts.
         */
        Upcoming: {
            /**
             * Format: int32
             * @description The track's boost and the user's own multiplied together, in percent and rounded down. It is
             *     100 if no boost applies today.
             */
            boost_percent: number;
            /** @description Which count of days picks the daily prize. */
            daily_by: components["schemas"]["DailyBy"];
            /**
             * Format: int32
             * @description How many days of the current month are checked.
             */
            month_count: number;
            /**
             * @description The prizes for checking a number of days in the current month. The one that needs the fewest
             *     days comes first.
             */
            monthly: components["schemas"]["MonthPrize"][];
            /**
             * @description Up to seven steps of the ladder of daily prizes, including today's. daybit's calendar draws
             *     them as a row of tiles.
             */
            strip: components["schemas"]["Rung"][];
            /**
             * Format: int32
             * @description The `count` of today's entry in `strip`, whether or not today is checked yet.
             */
            today: number;
        };
        /** @description A ledger that was sent ahead in parts. */
        Upload: {
            /**
             * Format: int64
             * @description How many events its parts hold together.
             */
            events: number;
            /** @description The name that its parts gave as `upload`. */
            id: string;
        };
        /** @description How often something was done in one month. */
        UsedInMonth: {
            /** @description The month that was counted. */
            month: components["schemas"]["Month"];
            /**
             * Format: int32
             * @description How many times it was done in that month.
             */
            used: number;
        };
        /**
         * @description A leaderboard as one user sees it. It has nobody's id. Outside a group, it has only users with a
         *     name.
         */
        UserBoard: {
            /** @description The users at the top, with the best value first. */
            entries: components["schemas"]["NamedEntry"][];
            from?: components["schemas"]["Day"] | null;
            place?: components["schemas"]["Ranking"] | null;
            to?: components["schemas"]["Day"] | null;
        };
        /** @description One page of a user's codes. */
        UserCodes: {
            /** @description Up to 1,000 codes, newest first. */
            codes: components["schemas"]["ItemCode"][];
            /** @description Pass this as `after` for older codes. It is null if there are none. */
            next: string | null;
        };
        /**
         * @description All that is stored about one user. It is one line of an export. The fields about days are those
         *     of the default track.
         */
        UserExport: {
            /** @description The amount and the goal of each day that has had an activity. */
            activity?: components["schemas"]["DayAmount"][];
            /** @description The user's points, cards and items, and their freezes in the default track. */
            balances: components["schemas"]["Amounts"];
            /**
             * Format: int32
             * @description Milestones up to this length are used up, and will not be paid again.
             */
            best_streak: number;
            boost?: components["schemas"]["Boost"] | null;
            /**
             * Format: int32
             * @description How often the default zone or day start had changed when the user first wrote. It is left out
             *     if it is 0.
             */
            clock_changes_before?: number | null;
            /** @description The codes that the user has been given, oldest first. */
            codes?: components["schemas"]["ItemCode"][];
            day_start?: components["schemas"]["DayStart"] | null;
            days_off_seen?: components["schemas"]["DaysOffId"] | null;
            /** @description The user's ledger, oldest first. */
            events: components["schemas"]["Event"][];
            /** @description A summary of what the retention limit has deleted. */
            forgotten: components["schemas"]["Forgotten"];
            /**
             * @description The groups that the user is in. Only the export of a single user has them, because a whole
             *     export lists the groups by themselves. The user's own leaves out those that are hidden.
             */
            groups?: components["schemas"]["Membership"][];
            /** @description Whether an import has brought the user's opening balances. It is left out unless it is true. */
            has_opening?: boolean;
            /** @description Whether the user is kept off the leaderboards. It is left out unless it is true. */
            hidden_from_boards?: boolean;
            /** @description The user's today at their last write. */
            last_today: components["schemas"]["Day"];
            /** @description How much of a month's allowance of make-ups is used. */
            make_ups: components["schemas"]["UsedInMonth"];
            /** @description The user's days, month by month. */
            months: components["schemas"]["MonthExport"][];
            /** @description The name that leaderboards show. */
            name?: string | null;
            order?: components["schemas"]["CheckInOrder"] | null;
            /** @description The user's pauses. */
            pauses?: components["schemas"]["StoredPause"][];
            peaks?: components["schemas"]["Peaks"] | null;
            /** @description The points by the month in which they were earned. It is left out unless points expire. */
            points_by_month?: {
                [key: string]: number;
            };
            preferences?: components["schemas"]["TrackPreferences"] | null;
            /** @description How often each offer was bought in a month. */
            purchases?: {
                [key: string]: components["schemas"]["UsedInMonth"];
            };
            /** @description How often each offer was bought in all. */
            purchases_ever?: {
                [key: string]: number;
            };
            remind_at?: components["schemas"]["RemindAt"] | null;
            /** @description The recent prizes that were reached without being paid. */
            skipped?: components["schemas"]["SkippedPrizes"][];
            streak_repairs?: components["schemas"]["UsedInMonth"] | null;
            tokens_ended?: components["schemas"]["TokensEnded"] | null;
            /** @description The user's other tracks, by id. */
            tracks?: {
                [key: string]: components["schemas"]["TrackExport"];
            };
            /** @description What undos have taken back, and the user can earn again. */
            undone?: components["schemas"]["UndoneDayExport"][];
            /** @description The user's id. */
            user: components["schemas"]["UserId"];
            /**
             * Format: int32
             * @description The version of this format, which is 1.
             */
            version: number;
            /** @description The user's own time zone, if they have one. */
            zone?: string | null;
            /** @description How many of a month's changes of zone and day start are used. */
            zone_changes: components["schemas"]["UsedInMonth"];
        };
        /** @description Your own id for a user. It is case-sensitive, has 1 to 128 bytes, and is not `.` or `..`. In a request, a JSON integer stands for its digits. */
        UserId: string;
        /** @description One page of the list of users. */
        UserPage: {
            /** @description Pass this as `after`, even if the page is short. It is null on the last page. */
            next?: string | null;
            /** @description The state of each user on this page. */
            users: components["schemas"]["State"][];
        };
        /** @description What one page of a comparison found. */
        VerifyReport: {
            /**
             * @description The ways in which the totals of points and the counts of items differ from what users hold, in
             *     English. Only the last page has any.
             */
            books?: string[];
            /** @description The differences that were found. */
            differences: components["schemas"]["Difference"][];
            /** @description Pass this as `after` to go on. It is null on the last page. */
            next?: string | null;
            /**
             * Format: int64
             * @description How many users were compared.
             */
            users: number;
        };
        /** @description The history of a track, or of the catalog. */
        VersionList: {
            /** @description The oldest comes first. */
            versions: components["schemas"]["ListedVersion"][];
        };
        /** @description How a weekly track counts weeks. */
        WeekRule: {
            /**
             * Format: int32
             * @description How many checked days a week needs.
             */
            goal: number;
            /** @description The day on which a week begins. */
            start: components["schemas"]["Weekday"];
        };
        /** @description The week that holds today, on a weekly track. */
        WeekState: {
            /**
             * Format: int32
             * @description How many of its days are checked.
             */
            count: number;
            /** @description The first day of the week. */
            from: components["schemas"]["Day"];
            /**
             * Format: int32
             * @description How many checked days the week needs.
             */
            goal: number;
            /** @description The last day of the week. */
            to: components["schemas"]["Day"];
        };
        /** @description What a summary of earlier months keeps for a track whose streaks count weeks. */
        WeekSummary: {
            /** @description The days so far of the week that is unfinished where the summary ends. */
            begun: components["schemas"]["DayCount"];
            /** @description How the weeks were counted. */
            rule: components["schemas"]["WeekRule"];
        };
        /**
         * @description A day of the week.
         * @example sat
         */
        Weekday: string;
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    healthz: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The process is running. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has every metric. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    readyz: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A check-in would work. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    archive: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer says what this page removed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ArchiveReport"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_catalog: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the catalog. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalog"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_catalog: {
        parameters: {
            query?: never;
            header?: {
                /** @description The `ETag` that you read. If the version has changed since then, the request gets 412 `rules_changed`. */
                "If-Match"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            /** @description The answer is the new catalog. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalog"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    catalog_versions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has every version. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionList"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_ins: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["BatchCheckIns"];
            };
        };
        responses: {
            /** @description The request was handled. Each result has its own status. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BatchResults"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_days_off: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has every declaration. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DaysOffList"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    declare_days_off: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewDaysOff"];
            };
        };
        responses: {
            /** @description The same days off were already declared. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeclaredDaysOff"];
                };
            };
            /** @description The days off are declared. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeclaredDaysOff"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_days_off: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The `id` that their declaration was given. */
                id: components["schemas"]["DaysOffId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The days off are deleted. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    events: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
                /**
                 * @description Keeps the events of these types. Put commas between them.
                 * @example day.checked,day.made_up
                 */
                type?: string;
                /** @description Keeps the events whose `at` is in this second or later. Write a `+` in its offset as `%2B`. */
                from?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is one page of events. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventPage"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_all: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /**
                 * @description With `last_write`, the default, users come as they are stored. With `now`, they also have
                 *     the days that were frozen or excused since their last write. Such an export is not for
                 *     restoring.
                 */
                as_of?: "last_write" | "now";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is one page of users. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExportPage"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_installation: {
        parameters: {
            query: {
                /** @description Which part to export. */
                part: "cut_offs" | "erasures" | "notices" | "codes" | "groups" | "totals" | "deliveries";
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is one page. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["InstallationPage"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_rules: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has the versions. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RulesExport"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_groups: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page, which is its last id. Leave it out for the first page. */
                after?: string;
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is a page of groups. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupPage"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_group: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page, which is its last id. Leave it out for the first page. */
                after?: string;
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the group: 1 to 64 of A-Z, a-z, 0-9, `-`, `_` and `:`. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the group, with a page of members. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Group"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_group: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Your own id for the group: 1 to 64 of A-Z, a-z, 0-9, `-`, `_` and `:`. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["GroupChange"];
            };
        };
        responses: {
            /** @description The answer is the group. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupSummary"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_group: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Your own id for the group: 1 to 64 of A-Z, a-z, 0-9, `-`, `_` and `:`. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description There is no such group any more. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    add_members: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Your own id for the group: 1 to 64 of A-Z, a-z, 0-9, `-`, `_` and `:`. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMembers"];
            };
        };
        responses: {
            /** @description All of them are members. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    add_member: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Your own id for the group: 1 to 64 of A-Z, a-z, 0-9, `-`, `_` and `:`. */
                id: string;
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user is a member. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    remove_member: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Your own id for the group: 1 to 64 of A-Z, a-z, 0-9, `-`, `_` and `:`. */
                id: string;
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user is no member. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    import: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Import"];
            };
        };
        responses: {
            /** @description The answer says what was imported. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReport"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    undo_import: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UndoImport"];
            };
        };
        responses: {
            /** @description The answer says what was removed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UndoImportReport"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    item_stock: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The item's id in the catalog. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has the item's counts. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ItemStock"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    add_codes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The item's id in the catalog. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewCodes"];
            };
        };
        responses: {
            /** @description The answer counts the codes. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CodesAdded"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    remove_codes: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The item's id in the catalog. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The pool is now empty. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CodesRemoved"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    leaderboard: {
        parameters: {
            query?: {
                /** @description What to rank by. If it is left out, that is `days` in a period, and otherwise `current`. */
                by?: components["schemas"]["Board"];
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
                /** @description Asks for the board of one day, week or month. `by=order` needs `day`. */
                period?: components["schemas"]["Period"];
                /** @description Any day of that period. It is today in the default zone if left out. */
                date?: components["schemas"]["Day"];
                /** @description Ranks only the members of this group, of which there may be up to 10,000. */
                group?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the top of the board. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leaderboard"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_state: {
        parameters: {
            query?: {
                /** @description The month to include. It is today's month if left out. */
                month?: components["schemas"]["Month"];
                /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
                zone?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the state. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_erase: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user is erased. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_add_activity: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /**
                 * @description A unique text that makes the request safe to repeat. It is kept for each user for as long as
                 *     its event, or for 72 hours if it is an activity's. The same key with another body gets
                 *     `idempotency_conflict`.
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Activity"];
            };
        };
        responses: {
            /** @description The activity did not check the day, or it is a repeat. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The activity reached the goal, and checked the day. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_check_in: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CheckIn"];
            };
        };
        responses: {
            /** @description The day was already checked. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The day is now checked. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_codes: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has the newest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserCodes"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_day: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description The day to read. */
                day: components["schemas"]["Day"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the day. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DayState"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_draw_odds: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description The draw's id in the catalog. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has every row. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DrawOdds"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_export: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the user's data. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserExport"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_own_groups: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is a page of the user's groups. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnGroups"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_user_board: {
        parameters: {
            query?: {
                /** @description What to rank by. If it is left out, that is `days` in a period, and otherwise `current`. */
                by?: components["schemas"]["Board"];
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
                /** @description Asks for the board of one day, week or month. `by=order` needs `day`. */
                period?: components["schemas"]["Period"];
                /** @description Any day of that period. It is today in the default zone if left out. */
                date?: components["schemas"]["Day"];
                /** @description Ranks only the members of this group, of which there may be up to 10,000. */
                group?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the top of the board, and the user's place. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserBoard"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_ledger: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is one page of events. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventPage"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_make_up: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MakeUp"];
            };
        };
        responses: {
            /** @description The day was already checked, or this was a dry run. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The day is now made up. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_months: {
        parameters: {
            query: {
                /** @description The first month of the range. */
                from: components["schemas"]["Month"];
                /** @description The last month of the range. */
                to: components["schemas"]["Month"];
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has every month of the range. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Months"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_nudge: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Nudge"];
            };
        };
        responses: {
            /** @description The member has been nudged today. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NudgeResult"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_pause: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPause"];
            };
        };
        responses: {
            /** @description The answer is the state, with the pause. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_end_pause: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description The first day of the pause. */
                from: components["schemas"]["Day"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the state. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_post_preferences: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PreferencesPatch"];
            };
        };
        responses: {
            /** @description The answer is the state, with the new preferences. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_preferences: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PreferencesPatch"];
            };
        };
        responses: {
            /** @description The answer is the state, with the new preferences. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_purchase: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /**
                 * @description A unique text that makes the request safe to repeat. It is kept for each user for as long as
                 *     its event, or for 72 hours if it is an activity's. The same key with another body gets
                 *     `idempotency_conflict`.
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Purchase"];
            };
        };
        responses: {
            /** @description The answer is the state with the new balances, and the `reward`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PurchaseOutcome"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_post_settings: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SettingsPatch"];
            };
        };
        responses: {
            /** @description The answer is the state, with the new settings. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_settings: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SettingsPatch"];
            };
        };
        responses: {
            /** @description The answer is the state, with the new settings. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_repair_streak: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /**
                 * @description A unique text that makes the request safe to repeat. It is kept for each user for as long as
                 *     its event, or for 72 hours if it is an activity's. The same key with another body gets
                 *     `idempotency_conflict`.
                 */
                "Idempotency-Key": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["StreakRepair"];
            };
        };
        responses: {
            /** @description The answer is the state, with the streak repaired. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_summary: {
        parameters: {
            query: {
                /** @description The first day of the range. */
                from: components["schemas"]["Day"];
                /** @description The last day of the range. */
                to: components["schemas"]["Day"];
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the summary. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DaysSummary"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_track_states: {
        parameters: {
            query?: {
                /** @description The month to include. It is today's month if left out. */
                month?: components["schemas"]["Month"];
                /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
                zone?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has a state for each track. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrackStates"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    my_undo: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Undo"];
            };
        };
        responses: {
            /** @description The answer is the state, without the write. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    operations: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the report. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Operations"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    repair: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer says what was repaired. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RepairReport"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    restore: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Restore"];
            };
        };
        responses: {
            /** @description The answer says who was restored. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestoreReport"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    restore_events: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RestoreEvents"];
            };
        };
        responses: {
            /** @description The part is stored. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    restore_installation: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["InstallationRows"];
            };
        };
        responses: {
            /** @description The rows are restored, or were already here. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    restore_rules: {
        parameters: {
            query?: {
                /** @description If true, the request checks the rules, but stores nothing. */
                dry_run?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RulesExport"];
            };
        };
        responses: {
            /** @description The rules are restored, or were already here. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_rules: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the rules. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rules"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    apply_rules: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ApplyRules"];
            };
        };
        responses: {
            /** @description The answer says what changed. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AppliedRules"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    states: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StatesRequest"];
            };
        };
        responses: {
            /** @description The answer has an item for each user. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["States"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    active: {
        parameters: {
            query: {
                /** @description The first day of the range. */
                from: components["schemas"]["Day"];
                /** @description The last day of the range. */
                to: components["schemas"]["Day"];
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has both counts. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Active"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    headcounts: {
        parameters: {
            query: {
                /** @description The first day of the range. */
                from: components["schemas"]["Day"];
                /** @description The last day of the range. */
                to: components["schemas"]["Day"];
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has a count for each day. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Headcounts"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    group: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["GroupRequest"];
            };
        };
        responses: {
            /** @description The answer has both lists of days. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupDays"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    points: {
        parameters: {
            query: {
                /** @description The first day of the range. */
                from: components["schemas"]["Day"];
                /** @description The last day of the range. */
                to: components["schemas"]["Day"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has the sums of each day. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Finances"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    retention: {
        parameters: {
            query: {
                /** @description The day whose users are followed. */
                day: components["schemas"]["Day"];
                /** @description Up to 100 numbers of days later, with commas between them. It is `1,7,30` if left out. */
                days?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has the counts. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Retention"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    shared_streak: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SharedStreakRequest"];
            };
        };
        responses: {
            /** @description The answer is the shared streak. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SharedStreakState"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_test_clock: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TestClock"];
            };
        };
        responses: {
            /** @description The clock is set. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_tracks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has every track. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrackList"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_track: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The id of the track. */
                id: components["schemas"]["TrackId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the rule keys. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_track: {
        parameters: {
            query?: never;
            header?: {
                /** @description The `ETag` that you read. If the version has changed since then, the request gets 412 `rules_changed`. */
                "If-Match"?: string;
            };
            path: {
                /** @description The id of the track. */
                id: components["schemas"]["TrackId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": {
                    [key: string]: unknown;
                };
            };
        };
        responses: {
            /** @description The track is changed, or it already had these keys. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description The track is created. The answer is its rule keys. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        [key: string]: unknown;
                    };
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    track_versions: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The id of the track. */
                id: components["schemas"]["TrackId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has every version. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionList"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_users: {
        parameters: {
            query?: {
                /** @description Keeps the users whose name holds this text, in any letter case. */
                name?: string;
                /** @description Keeps the users who have checked their own today, or with `false` those who have not. */
                checked_today?: boolean;
                /** @description Keeps the users whose current streak is at least this long. */
                min_streak?: number;
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is one page of users. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserPage"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    state: {
        parameters: {
            query?: {
                /** @description The month to include. It is today's month if left out. */
                month?: components["schemas"]["Month"];
                /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
                zone?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the state. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    erase: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user is erased. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    add_activity: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /**
                 * @description A unique text that makes the request safe to repeat. It is kept for each user for as long as
                 *     its event, or for 72 hours if it is an activity's. The same key with another body gets
                 *     `idempotency_conflict`.
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Activity"];
            };
        };
        responses: {
            /** @description The activity did not check the day, or it is a repeat. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The activity reached the goal, and checked the day. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    adjust: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /**
                 * @description A unique text that makes the request safe to repeat. It is kept for each user for as long as
                 *     its event, or for 72 hours if it is an activity's. The same key with another body gets
                 *     `idempotency_conflict`.
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Adjustment"];
            };
        };
        responses: {
            /** @description The answer is the state, with the new balances. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    boost: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Boost"];
            };
        };
        responses: {
            /** @description The answer is the state, with the boost. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    check_in: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["CheckIn"];
            };
        };
        responses: {
            /** @description The day was already checked. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The day is now checked. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    codes: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has the newest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserCodes"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    day: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
                /** @description The day to read. */
                day: components["schemas"]["Day"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the day. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DayState"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    correct: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
                /** @description The day to correct. */
                day: components["schemas"]["Day"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DayCorrection"];
            };
        };
        responses: {
            /** @description The answer is the state, with the month of that day. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    draw_odds: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
                /** @description The draw's id in the catalog. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has every row. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DrawOdds"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the user's data. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserExport"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    own_groups: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is a page of the user's groups. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["OwnGroups"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    user_board: {
        parameters: {
            query?: {
                /** @description What to rank by. If it is left out, that is `days` in a period, and otherwise `current`. */
                by?: components["schemas"]["Board"];
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
                /** @description Asks for the board of one day, week or month. `by=order` needs `day`. */
                period?: components["schemas"]["Period"];
                /** @description Any day of that period. It is today in the default zone if left out. */
                date?: components["schemas"]["Day"];
                /** @description Ranks only the members of this group, of which there may be up to 10,000. */
                group?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the top of the board, and the user's place. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserBoard"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    ledger: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is one page of events. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventPage"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    make_up: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MakeUp"];
            };
        };
        responses: {
            /** @description The day was already checked, or this was a dry run. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The day is now made up. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    merge: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Merge"];
            };
        };
        responses: {
            /** @description The answer is the state of the merged user. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    months: {
        parameters: {
            query: {
                /** @description The first month of the range. */
                from: components["schemas"]["Month"];
                /** @description The last month of the range. */
                to: components["schemas"]["Month"];
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has every month of the range. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Months"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    nudge: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Nudge"];
            };
        };
        responses: {
            /** @description The member has been nudged today. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NudgeResult"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    pause: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPause"];
            };
        };
        responses: {
            /** @description The answer is the state, with the pause. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    end_pause: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
                /** @description The first day of the pause. */
                from: components["schemas"]["Day"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the state. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    post_preferences: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PreferencesPatch"];
            };
        };
        responses: {
            /** @description The answer is the state, with the new preferences. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    preferences: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PreferencesPatch"];
            };
        };
        responses: {
            /** @description The answer is the state, with the new preferences. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    purchase: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /**
                 * @description A unique text that makes the request safe to repeat. It is kept for each user for as long as
                 *     its event, or for 72 hours if it is an activity's. The same key with another body gets
                 *     `idempotency_conflict`.
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Purchase"];
            };
        };
        responses: {
            /** @description The answer is the state with the new balances, and the `reward`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PurchaseOutcome"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    post_settings: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SettingsPatch"];
            };
        };
        responses: {
            /** @description The answer is the state, with the new settings. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    settings: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["SettingsPatch"];
            };
        };
        responses: {
            /** @description The answer is the state, with the new settings. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    repair_streak: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /**
                 * @description A unique text that makes the request safe to repeat. It is kept for each user for as long as
                 *     its event, or for 72 hours if it is an activity's. The same key with another body gets
                 *     `idempotency_conflict`.
                 */
                "Idempotency-Key": string;
            };
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["StreakRepair"];
            };
        };
        responses: {
            /** @description The answer is the state, with the streak repaired. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    summary: {
        parameters: {
            query: {
                /** @description The first day of the range. */
                from: components["schemas"]["Day"];
                /** @description The last day of the range. */
                to: components["schemas"]["Day"];
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is the summary. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DaysSummary"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    token: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["TokenRequest"];
            };
        };
        responses: {
            /** @description The answer has the token and the link. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    end_tokens: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tokens no longer work. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    track_states: {
        parameters: {
            query?: {
                /** @description The month to include. It is today's month if left out. */
                month?: components["schemas"]["Month"];
                /** @description An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet. */
                zone?: string;
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer has a state for each track. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrackStates"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    undo: {
        parameters: {
            query?: {
                /** @description The id of the track. It is `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                /** @description Your own id for the user. */
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Undo"];
            };
        };
        responses: {
            /** @description The answer is the state, without the write. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    verify: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer lists the differences. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VerifyReport"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    discard_webhooks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DiscardDeliveries"];
            };
        };
        responses: {
            /** @description The answer says how many were given up. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Discarded"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    failed_webhooks: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is one page of them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailedDeliveries"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    failing_webhooks: {
        parameters: {
            query?: {
                /** @description The `next` of the previous page. Leave it out for the first page. */
                after?: string;
                /** @description The most items to return. It is 100 if left out. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer is one page of them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailedDeliveries"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    move_webhooks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MoveDeliveries"];
            };
        };
        responses: {
            /** @description The answer says how many were moved. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resent"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resend_webhooks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Resend"];
            };
        };
        responses: {
            /** @description The answer says how many were queued. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resent"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    send_webhooks_now: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["EndpointChoice"];
            };
        };
        responses: {
            /** @description The answer says how many failing events are due again. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resent"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    test_webhooks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["EndpointChoice"];
            };
        };
        responses: {
            /** @description The answer has a result for each endpoint. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TestResults"];
                };
            };
            /** @description The request failed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    receive_event: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`. */
                "webhook-id": string;
                /** @description When this attempt was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description `v1,` and the Base64 HMAC-SHA256 of `ID.TIMESTAMP.BODY`, as Standard Webhooks specifies. With a `previous_secret` there are two, with a space between them. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Event"];
            };
        };
        responses: {
            /** @description Your endpoint has taken the event. */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The delivery has failed. No redirect is followed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
    receive_test_event: {
        parameters: {
            query?: never;
            header: {
                /** @description The event's `id`. */
                "webhook-id": string;
                /** @description When this attempt was made, in Unix seconds. */
                "webhook-timestamp": string;
                /** @description `v1,` and the Base64 HMAC-SHA256 of `ID.TIMESTAMP.BODY`, as Standard Webhooks specifies. With a `previous_secret` there are two, with a space between them. */
                "webhook-signature": string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TestEvent"];
            };
        };
        responses: {
            /** @description Your endpoint has taken the event. */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description The delivery has failed. No redirect is followed. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
}
