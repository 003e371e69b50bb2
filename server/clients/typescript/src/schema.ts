// Generated from the OpenAPI document by `npm run generate`. Do not edit.

export interface paths {
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Answers for as long as the process runs. */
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
        /** Metrics for Prometheus. */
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
         * 200 if a check-in would work. Check-ins need no Redis, so without it the server is ready but
         *     degraded.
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
        /** Runs one page of an archive pass. */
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
        /** The items that users can hold, and the shop's offers. The `ETag` is their version. */
        get: operations["get_catalog"];
        /** Takes the place of the items and the offers, with the keys of the configuration file. */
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
        /** What changed in the catalog, and when. */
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
        /** Checks in many users. Each item has its own result, in order. */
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
        /** All days off, past and future. */
        get: operations["list_days_off"];
        put?: never;
        /** Excuses some days for everyone: a holiday ahead, or an outage that is forgiven at once. */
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
        /** Deletes days off that have begun in no time zone. */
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
        /** Every user's events. A reader who follows `next` sees each one once. */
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
        /** A page of all users, each with all that is stored about them. */
        get: operations["export_all"];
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
        /** Every version of the tracks and the catalog. */
        get: operations["export_rules"];
        put?: never;
        post?: never;
        delete?: never;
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
        /** Sets days to checked. It pays nothing, and can be repeated. */
        post: operations["import"];
        delete?: never;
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
        /** The users with the highest values. Those with 0 are left out. */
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
        /** The user's streak, balances and one month. An id that was never seen reads as an empty user. */
        get: operations["my_state"];
        put?: never;
        post?: never;
        /** Erases the user. Under `/v1/me`, only a guest may. */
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
        /** Adds to a day's progress, once for each idempotency key, and checks the day at its goal. */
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
        /** Checks today, or the day of `at`. A repeat changes nothing and pays nothing. */
        post: operations["my_check_in"];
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
        /** One day, with the streak as of that day. */
        get: operations["my_day"];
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
        /** All that is stored about the user. */
        get: operations["my_export"];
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
        /** The users with a name and the highest values, and this user's place among them. */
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
        /** The user's events, oldest first. */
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
        /** Checks a past day, using the month's allowance or a card. */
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
        /** Up to 120 months, both ends included. */
        get: operations["my_months"];
        put?: never;
        post?: never;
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
        /** Excuses some days from today on. The same range again is a repeat. */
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
        /** Takes today and later days out of the pause that starts on this day, and gives them back. */
        delete: operations["my_end_pause"];
        options?: never;
        head?: never;
        patch?: never;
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
        /** Buys an offer for points, once for each idempotency key. */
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
        /** The same as `PATCH`, for clients that cannot send it, such as WeChat mini-programs. */
        post: operations["my_post_settings"];
        delete?: never;
        options?: never;
        head?: never;
        /** Changes the name, zone or day start, or keeps the user off the leaderboards. */
        patch: operations["my_settings"];
        trace?: never;
    };
    "/v1/me/tracks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** The user's state in every track that is running for them. */
        get: operations["my_track_states"];
        put?: never;
        post?: never;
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
        /** The state of Redis, the archive and the webhooks. */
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
        /** Compares one page of users, and mends each who differs. */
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
        /** Puts exported users back. It fires no webhooks, and overwrites nobody. */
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
        /** Takes one part of a long ledger, ahead of the restore of its user. A repeat is harmless. */
        post: operations["restore_events"];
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
        /** Puts back the tracks, and the catalog, that have no version here. */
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
        /** The rules that decide streaks and rewards in a track. */
        get: operations["get_rules"];
        put?: never;
        post?: never;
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
        /** Reads many users, in order. */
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
        /** How many users were checked on any day of a range, and on every day. */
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
        /** How many users were checked on each day. */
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
        /** The days of a month on which any, and all, of some users were checked. */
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
        /** The points, freezes, cards and items that were issued and spent on each day, and why. */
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
        /** Of one day's users, how many were checked some days later. */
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
        /** The streak that 2 to 50 users keep together, each on their own calendar. It stores nothing. */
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
        /** Stops the clock at `now`. Only a server started with `--test-clock` has this route. */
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
        /** Every track, ended ones too. */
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
        /** A track's keys, as they were given. The `ETag` is their version. */
        get: operations["get_track"];
        /** Makes a track, or takes the place of all its keys. They are those of the configuration file. */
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
        /** What changed in a track, and when. */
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
        /** The states of the stored users, in the byte order of their ids. */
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
        /** The user's streak, balances and one month. An id that was never seen reads as an empty user. */
        get: operations["state"];
        put?: never;
        post?: never;
        /** Erases the user. Under `/v1/me`, only a guest may. */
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
        /** Adds to a day's progress, once for each idempotency key, and checks the day at its goal. */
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
        /** Adds to or takes from the balances, once for each idempotency key. */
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
        /** Multiplies the points that the user earns from now on, in place of any boost that they had. */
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
        /** Checks today, or the day of `at`. A repeat changes nothing and pays nothing. */
        post: operations["check_in"];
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
        /** One day, with the streak as of that day. */
        get: operations["day"];
        /** Sets a day up to today to checked, frozen or missed. It pays nothing and takes nothing back. */
        put: operations["correct"];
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
        /** All that is stored about the user. */
        get: operations["export"];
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
        /** The users with a name and the highest values, and this user's place among them. */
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
        /** The user's events, oldest first. */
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
        /** Checks a past day, using the month's allowance or a card. */
        post: operations["make_up"];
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
        /** Up to 120 months, both ends included. */
        get: operations["months"];
        put?: never;
        post?: never;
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
        /** Excuses some days from today on. The same range again is a repeat. */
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
        /** Takes today and later days out of the pause that starts on this day, and gives them back. */
        delete: operations["end_pause"];
        options?: never;
        head?: never;
        patch?: never;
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
        /** Buys an offer for points, once for each idempotency key. */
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
        /** The same as `PATCH`, for clients that cannot send it, such as WeChat mini-programs. */
        post: operations["post_settings"];
        delete?: never;
        options?: never;
        head?: never;
        /** Changes the name, zone or day start, or keeps the user off the leaderboards. */
        patch: operations["settings"];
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
        /** Mints a token for the user, and a link that opens their calendar. */
        post: operations["token"];
        delete?: never;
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
        /** The user's state in every track that is running for them. */
        get: operations["track_states"];
        put?: never;
        post?: never;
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
        /** Compares the record, the ledger and the bitmaps for one page of users. */
        get: operations["verify"];
        put?: never;
        post?: never;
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
        /** Events that an endpoint kept refusing. */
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
        /** Events that have failed, and will be tried again. */
        get: operations["failing_webhooks"];
        put?: never;
        post?: never;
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
        /** Sends events that were set aside again. */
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
        /** Sends waiting events now, whatever their retries, a `Retry-After` or a 410 had asked for. */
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
        /** Sends an event of the type `webhook.test`, once, and waits for the answer. */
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
         * An event of a type that the endpoint takes.
         * @description It comes at least once, so skip an `id` that you have seen. One user's events come in order. One that fails is tried again.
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
         * A test, from the console or `POST /v1/webhooks/test`.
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
        Active: {
            /**
             * Format: int64
             * @description Users checked on any day of the range.
             */
            any: number;
            /**
             * Format: int64
             * @description Users checked on every day of it.
             */
            every: number;
        };
        Activity: {
            /** Format: int32 */
            amount: number;
            /**
             * Format: date-time
             * @description When it happened, if that was earlier. It needs the API key, and `late_minutes`.
             */
            at?: string | null;
            source?: string | null;
            /** @description A hint: used only if the user has no zone yet. */
            zone?: string | null;
        };
        Adjustment: {
            /** Format: int64 */
            cards?: number | null;
            /** Format: int64 */
            freezes?: number | null;
            items?: components["schemas"]["Items"] | null;
            /** Format: int64 */
            points?: number | null;
            reason: string;
            source?: string | null;
        };
        /** @description Balances, or a change to them. */
        Amounts: {
            /** Format: int64 */
            cards: number;
            /** Format: int64 */
            freezes: number;
            items?: components["schemas"]["Items"];
            /** Format: int64 */
            points: number;
        };
        ArchiveReport: {
            /** Format: int64 */
            events_forgotten: number;
            /** Format: int64 */
            months_archived: number;
            /** Format: int64 */
            months_forgotten: number;
            /** @description Pass this as `after` to go on. Null when the pass is complete. */
            next?: string | null;
            /** Format: int64 */
            users: number;
            /**
             * Format: int64
             * @description Users whose pass failed. The next pass tries them again.
             */
            users_left: number;
        };
        BatchAnswer: {
            code?: string;
            /** Format: int32 */
            cost?: number;
            day?: components["schemas"]["Day"];
            detail?: string;
            /** @description False for a repeat, and for an activity that does not reach the goal. */
            new?: boolean;
            /** Format: int32 */
            offset?: number;
            reward?: components["schemas"]["Reward"];
            state?: components["schemas"]["State"];
            title?: string;
        };
        BatchCheckIn: {
            /** Format: date-time */
            at?: string | null;
            day?: components["schemas"]["Day"] | null;
            source?: string | null;
            user: components["schemas"]["UserId"];
            zone?: string | null;
        };
        BatchCheckIns: {
            check_ins: components["schemas"]["BatchCheckIn"][];
            /** @description `default` if left out. */
            track?: string | null;
        };
        /** @description The outcome of one item, or its problem's `code` and `detail`. */
        BatchResult: {
            code?: string;
            /** Format: int32 */
            cost?: number;
            day?: components["schemas"]["Day"];
            detail?: string;
            /** @description False for a repeat, and for an activity that does not reach the goal. */
            new?: boolean;
            /** Format: int32 */
            offset?: number;
            reward?: components["schemas"]["Reward"];
            state?: components["schemas"]["State"];
            /**
             * Format: int32
             * @description What a single call would have answered.
             */
            status: number;
            title?: string;
            /** @description Null if the item named no user. */
            user?: string | null;
        };
        BatchResults: {
            results: components["schemas"]["BatchResult"][];
        };
        /** @enum {string} */
        Board: "current" | "longest" | "month" | "points";
        /** @description Multiplies the points that one user earns. */
        Boost: {
            /**
             * Format: int32
             * @description 200 doubles them. 100 removes the boost.
             */
            percent: number;
            /**
             * Format: date-time
             * @description Without it, the boost lasts until it is changed.
             */
            until?: string | null;
        };
        /** @description The items that users can hold, and what they can buy. */
        Catalog: {
            /** @default {} */
            items?: {
                [key: string]: components["schemas"]["Item"];
            };
            /** @default {} */
            shop?: {
                [key: string]: components["schemas"]["Offer"];
            };
        };
        CatchUpState: {
            /** Format: int64 */
            users_done: number;
        };
        CheckIn: {
            /**
             * Format: date-time
             * @description When it happened, if that was earlier. It needs the API key, and `late_minutes`.
             */
            at?: string | null;
            day?: components["schemas"]["Day"] | null;
            source?: string | null;
            /** @description A hint: used only if the user has no zone yet. */
            zone?: string | null;
        };
        /** @description While it stands, background work archives and deletes nothing. */
        ClockLeap: {
            /**
             * Format: int64
             * @description How much longer it has to hold.
             */
            believed_in_seconds: number;
            /**
             * Format: date-time
             * @description What the clock should say, going by the last time that was believed.
             */
            expected: string;
            /**
             * Format: date-time
             * @description What it says.
             */
            now: string;
        };
        /** @enum {string} */
        Correction: "checked" | "frozen" | "missed";
        /**
         * @description The count that climbs the ladder.
         * @enum {string}
         */
        DailyBy: "streak" | "month" | "total";
        /** @description For everyone, on the days from `from` to `to`, both included. */
        DatedBoost: {
            from: components["schemas"]["Day"];
            /** Format: int32 */
            percent: number;
            to: components["schemas"]["Day"];
        };
        /** @example 2026-08-07 */
        Day: string;
        DayAmount: {
            /** Format: int32 */
            amount: number;
            day: components["schemas"]["Day"];
        };
        DayCorrection: {
            reason: string;
            status: components["schemas"]["Correction"];
        };
        /** @description Of a week, or of a part of one. */
        DayCount: {
            /** Format: int32 */
            checked: number;
            /**
             * Format: int32
             * @description Those that are checked, frozen or excused.
             */
            covered: number;
        };
        /** @description Both days count. */
        DayRange: {
            from: components["schemas"]["Day"];
            to: components["schemas"]["Day"];
        };
        /** @example 03:00 */
        DayStart: string;
        DayState: {
            day: components["schemas"]["Day"];
            /** Format: int32 */
            offset: number;
            status: components["schemas"]["Status"];
            /**
             * Format: int32
             * @description The streak as of this day.
             */
            streak_length: number;
        };
        /**
         * Format: int64
         * @description Later days off have higher ones.
         */
        DaysOffId: number;
        DaysOffList: {
            /** @description In the order in which they were declared. */
            days_off: components["schemas"]["DeclaredDaysOff"][];
        };
        DeclaredDaysOff: {
            /** Format: date-time */
            declared_at: string;
            from: components["schemas"]["Day"];
            id: components["schemas"]["DaysOffId"];
            reason: string;
            to: components["schemas"]["Day"];
            track?: components["schemas"]["TrackId"] | null;
        };
        Difference: {
            detail: string;
            user: string;
        };
        EndpointChoice: {
            /** @description Every endpoint if left out. */
            endpoint?: string | null;
        };
        EndpointState: {
            endpoint: string;
            /**
             * Format: int64
             * @description Those of them that have failed, and will be tried again.
             */
            failing: number;
            /**
             * Format: date-time
             * @description It is down or has asked for a pause, and is sent nothing before then.
             */
            held_until?: string | null;
            /** @description It has answered 410, and is sent nothing until `POST /v1/webhooks/send-now`. */
            is_gone: boolean;
            /** @description What metrics and logs call it. */
            label: string;
            /** @description Why the oldest of the failing events failed, or else of those set aside. */
            last_error?: string | null;
            /** Format: int64 */
            set_aside: number;
            /**
             * Format: int64
             * @description Events not yet delivered, or not yet looked at.
             */
            waiting: number;
        };
        Entry: {
            name?: string | null;
            /**
             * Format: int64
             * @description Ties share a rank, and the next rank is skipped.
             */
            rank: number;
            user: string;
            /** Format: int64 */
            value: number;
        };
        /** @description One line of the ledger. The amounts are net changes, so a user's events add up to their stored balances. */
        Event: {
            /**
             * Format: int32
             * @description What an activity added to its day.
             */
            amount?: number | null;
            /** @description The named API key that asked for it. */
            api_key?: string | null;
            /** Format: date-time */
            at: string;
            /** @description In a reminder: there is a streak, and no freeze would save it. */
            at_risk?: boolean | null;
            /** Format: int64 */
            cards: number;
            /**
             * Format: int32
             * @description The points charged.
             */
            cost?: number | null;
            /**
             * Format: int32
             * @description The current streak after the write.
             */
            current?: number | null;
            day?: components["schemas"]["Day"] | null;
            /** @description The days that an import added, or all that one freeze covered if they are several. */
            days?: components["schemas"]["Day"][];
            /**
             * Format: date-time
             * @description When a reminder's day ends.
             */
            expires_at?: string | null;
            /** Format: int64 */
            freezes: number;
            /**
             * Format: date-time
             * @description The `at` that the request gave.
             */
            happened_at?: string | null;
            id: string;
            items?: components["schemas"]["Items"];
            /** @description The `Idempotency-Key` of an adjustment, a purchase or an activity. */
            key?: string | null;
            milestones?: number[];
            /**
             * Format: int32
             * @description The checked days after the write, in the month of `day` or else in today's.
             */
            month_count?: number | null;
            /** @description What was bought. */
            offer?: string | null;
            /** @description Which rule paid what. An erasure, and an event from release 0.1, lack this and all below. */
            parts?: components["schemas"]["RewardPart"][] | null;
            pause?: components["schemas"]["DayRange"] | null;
            /** Format: int64 */
            points: number;
            reason?: string | null;
            source?: string | null;
            status?: components["schemas"]["Status"] | null;
            /**
             * Format: int32
             * @description The streak as of `day`.
             */
            streak_length?: number | null;
            /** @description The frozen days that were cleared, because they turned out to need no freeze. */
            thawed?: components["schemas"]["Day"][];
            track?: components["schemas"]["TrackId"] | null;
            type: components["schemas"]["EventType"];
            user: components["schemas"]["UserId"];
            /**
             * Format: int32
             * @description The version of this format: 1.
             */
            version: number;
        };
        EventPage: {
            events: components["schemas"]["Event"][];
            /** @description Pass this as `after`, also when the page is empty. */
            next: string;
        };
        /** @enum {string} */
        EventType: "day.checked" | "day.made_up" | "day.frozen" | "day.corrected" | "days.imported" | "balance.adjusted" | "settings.changed" | "user.erased" | "offer.bought" | "pause.set" | "pause.ended" | "day.excused" | "activity.added" | "reminder.due" | "streak.lost";
        ExportPage: {
            /** @description A backup that lacks these users is not whole. */
            left_out: components["schemas"]["LeftOut"][];
            /** @description Pass this as `after`, even if the page is empty. Null on the last page. */
            next?: string | null;
            users: components["schemas"]["UserExport"][];
        };
        FailedDeliveries: {
            deliveries: components["schemas"]["FailedDelivery"][];
            /** @description Pass this as `after`, also when the page is empty. */
            next: string;
        };
        /** @description An event that a webhook endpoint has not taken. */
        FailedDelivery: {
            /** Format: int64 */
            attempts: number;
            endpoint: string;
            error: string;
            event: components["schemas"]["Event"];
            /**
             * Format: date-time
             * @description The earliest. There is none once it is set aside, or while its endpoint is gone.
             */
            next_try?: string | null;
        };
        FinanceCause: {
            /** @description The `rule` of a reward's part, or else the `type` of the event. */
            cause: string;
            issued: components["schemas"]["Amounts"];
            /** @description That of an adjustment. */
            source?: string | null;
            spent: components["schemas"]["Amounts"];
            track: components["schemas"]["TrackId"];
        };
        FinanceDay: {
            /** @description They add up to the two above. */
            causes: components["schemas"]["FinanceCause"][];
            day: components["schemas"]["Day"];
            issued: components["schemas"]["Amounts"];
            spent: components["schemas"]["Amounts"];
        };
        Finances: {
            /** @description False if an upgrade kept an event that it could not read, and so could not count. */
            complete: boolean;
            /** @description Every day of the range, in the default zone. */
            days: components["schemas"]["FinanceDay"][];
        };
        /** @description What is left of the days before `until`, and of the events, that the retention limit dropped. */
        Forgotten: {
            amounts: components["schemas"]["Amounts"];
            last_checked?: components["schemas"]["Day"] | null;
            /** Format: int32 */
            longest: number;
            /** Format: int32 */
            open_run: number;
            /** Format: int32 */
            total: number;
            until: components["schemas"]["Month"];
            week?: components["schemas"]["WeekSummary"] | null;
        };
        FreezeRules: {
            /**
             * Format: int32
             * @default 0
             */
            earn_every?: number;
            /**
             * Format: int32
             * @default 2
             */
            max_held?: number;
        };
        /** @description Today's, which may pass the goal. */
        GoalProgress: {
            /** Format: int32 */
            amount: number;
            /** Format: int32 */
            goal: number;
        };
        /** @description Days of the month, numbered from 1. */
        GroupDays: {
            any_days: number[];
            every_days: number[];
        };
        GroupRequest: {
            month: components["schemas"]["Month"];
            /** @description `default` if left out. */
            track?: string | null;
            users: components["schemas"]["UserId"][];
        };
        Headcount: {
            day: components["schemas"]["Day"];
            /** Format: int64 */
            users: number;
        };
        Headcounts: {
            days: components["schemas"]["Headcount"][];
        };
        Health: {
            /** @description `ok`, or `degraded` while SQL answers reads that Redis should. */
            status: string;
        };
        Import: {
            /** @description Reports what would happen, and stores nothing. */
            dry_run?: boolean | null;
            /** @description `default` if left out. */
            track?: string | null;
            users: components["schemas"]["ImportUser"][];
        };
        ImportReport: {
            /** Format: int64 */
            added: number;
            /** Format: int64 */
            existing: number;
            rejected: components["schemas"]["Rejected"][];
            /**
             * Format: int64
             * @description Users whose days follow the default zone until they get one of their own.
             */
            users_without_zone: number;
        };
        ImportUser: {
            /** @description The checked ones. */
            days: components["schemas"]["Day"][];
            /** @description Skipped days, which do the same. Today and later ones become pauses. */
            excused?: components["schemas"]["Day"][];
            /** @description They keep a streak going, and cost no freeze. */
            frozen?: components["schemas"]["Day"][];
            user: components["schemas"]["UserId"];
            /** @description A hint: used only if the user has no zone yet. */
            zone?: string | null;
        };
        /** @description Something that daybit counts, and the host app gives a meaning, such as a coupon. */
        Item: {
            /**
             * @description An emoji, or a character or two.
             * @default null
             */
            icon?: string | null;
            /** @default null */
            title?: components["schemas"]["Title"] | null;
        };
        /**
         * @description How many of each item are held, or a change to that. No count is 0.
         *
         *     ```
         *     # use daybit_shared::{ItemId, Items};
         *     let coupon: ItemId = "coupon".parse().unwrap();
         *     let mut items = Items::from_iter([(coupon.clone(), 2)]);
         *     items.add(&items.negated());
         *     assert_eq!(items.count(&coupon), 0);
         *     assert!(items.is_empty());
         *     ```
         */
        Items: {
            [key: string]: number;
        };
        KeyChange: {
            /** @description Null if the key was left out. */
            from: unknown;
            /** @description Like `rewards.daily[2]`. */
            key: string;
            to: unknown;
        };
        Leaderboard: {
            entries: components["schemas"]["Entry"][];
        };
        /** @description A user who is stored, but cannot be exported. */
        LeftOut: {
            detail: string;
            user: components["schemas"]["UserId"];
        };
        ListedTrack: {
            id: components["schemas"]["TrackId"];
            /** @description The configuration file defines it, so it takes no `PUT`. */
            in_file: boolean;
            keys: {
                [key: string]: unknown;
            };
            /** @description Whether today, in the default zone, is within its dates. */
            running: boolean;
            /** Format: int32 */
            version: number;
        };
        ListedVersion: {
            /** @description The named API key that made it. */
            api_key?: string | null;
            /** Format: date-time */
            at: string;
            by: components["schemas"]["Origin"];
            /** @description From the version before. */
            changes: components["schemas"]["KeyChange"][];
            keys: {
                [key: string]: unknown;
            };
            /** Format: int32 */
            version: number;
        };
        MakeUp: {
            day: components["schemas"]["Day"];
            /** @description Answers as the real call would, and stores nothing. */
            dry_run?: boolean | null;
            price?: components["schemas"]["Price"] | null;
            reason?: string | null;
            source?: string | null;
            /** @description A hint: used only if the user has no zone yet. */
            zone?: string | null;
        };
        MakeUpRules: {
            /**
             * @description Whether a day before the user's first checked one can be made up.
             * @default true
             */
            before_first?: boolean;
            /**
             * Format: int32
             * @default 0
             */
            cost?: number;
            /**
             * Format: int32
             * @default 3
             */
            per_month?: number;
            /**
             * Format: int32
             * @default 30
             */
            window_days?: number;
        };
        /** @example 2026-08 */
        Month: string;
        /** @description Days are numbered from 1. */
        MonthExport: {
            checked: number[];
            days_off?: number[];
            frozen: number[];
            /** @description Those of `frozen` on which no freeze was spent. It and the rest are left out if empty. */
            frozen_free?: number[];
            made_up: number[];
            month: components["schemas"]["Month"];
            paused?: number[];
            /** @description A day among these three is excused, unless it is checked or frozen. */
            rest_days?: number[];
            revoked: number[];
        };
        MonthPrize: {
            /** Format: int32 */
            days: number;
            prize: components["schemas"]["Prize"];
            reached: boolean;
        };
        /** @description Days are numbered from 1. */
        MonthState: {
            /** @description Includes `made_up`. */
            checked: number[];
            /** Format: int32 */
            count: number;
            /** @description Includes today and later days that will be excused if they are left unchecked. */
            excused: number[];
            frozen: number[];
            made_up: number[];
            month: components["schemas"]["Month"];
        };
        Months: {
            months: components["schemas"]["MonthState"][];
        };
        NamedEntry: {
            /** @description Whether this is the user who sees the board. */
            mine: boolean;
            name: string;
            /**
             * Format: int64
             * @description Ties share a rank, and the next rank is skipped.
             */
            rank: number;
            /** Format: int64 */
            value: number;
        };
        NewDaysOff: {
            /** @description Up to 28 days back. */
            from: components["schemas"]["Day"];
            /** @description Users see it on their calendars. */
            reason: string;
            /** @description The last of them. */
            to: components["schemas"]["Day"];
            /** @description Every track if left out. */
            track?: string | null;
        };
        NewPause: {
            from: components["schemas"]["Day"];
            /** @description Its last day. */
            to: components["schemas"]["Day"];
            /** @description A hint: used only if the user has no zone yet. */
            zone?: string | null;
        };
        NoticeBacklog: {
            /**
             * Format: int64
             * @description Users who may have a notice, counted once for each track.
             */
            due: number;
            /**
             * Format: int64
             * @description How long the first of them has waited.
             */
            lag_seconds: number;
        };
        NoticeRules: {
            /** @default null */
            remind_at?: components["schemas"]["TimeOfDay"] | null;
            /**
             * Format: int32
             * @description Users with no streak are reminded for so many days after their last checked one.
             * @default 0
             */
            remind_for_days?: number;
            /** @default false */
            streak_lost?: boolean;
        };
        /** @description Something to spend points on. */
        Offer: {
            /** @description It holds no points. */
            gives: components["schemas"]["Prize"];
            /**
             * Format: int32
             * @description How often one user can buy it in a month of their own calendar.
             */
            per_month?: number | null;
            /** Format: int32 */
            price: number;
            title?: components["schemas"]["Title"] | null;
            /** @description Whose freezes it gives. */
            track?: components["schemas"]["TrackId"];
        };
        /** @description The state of the background work. */
        Operations: {
            /** @description Whether there are writes that the leaderboards have yet to take in. */
            boards_behind: boolean;
            catch_up?: components["schemas"]["CatchUpState"] | null;
            clock_leap?: components["schemas"]["ClockLeap"] | null;
            /**
             * Format: date-time
             * @description Null unless the database was found to be an earlier copy within the last week.
             */
            database_went_back_at?: string | null;
            /** Format: date-time */
            last_archive?: string | null;
            notices?: components["schemas"]["NoticeBacklog"] | null;
            /**
             * Format: int64
             * @description Of Redis's 64 shards, those whose reads SQL is answering on this server.
             */
            redis_shards_behind: number;
            /** Format: int64 */
            users: number;
            webhooks: components["schemas"]["EndpointState"][];
        };
        /**
         * @description How a version was made.
         * @enum {string}
         */
        Origin: "file" | "left_file" | "api" | "console" | "restore";
        Outcome: {
            /** Format: int32 */
            cost: number;
            day: components["schemas"]["Day"];
            /** @description False for a repeat, and for an activity that does not reach the goal. */
            new: boolean;
            /** Format: int32 */
            offset: number;
            reward: components["schemas"]["Reward"];
            state: components["schemas"]["State"];
        };
        /**
         * @description Only a user's own pause uses their allowance.
         * @enum {string}
         */
        PausedBy: "user" | "operator";
        /**
         * @description How high the counts of days stood before a correction lowered them. A count pays only when it
         *     passes its peak. Counts that never fell need no entry: they are their own peak.
         */
        Peaks: {
            months: {
                [key: string]: number;
            };
            /** Format: int32 */
            total: number;
        };
        /** @description Each amount from `min` to `max` is as likely. They are the same for a fixed amount. */
        PointRange: {
            /** Format: int32 */
            max: number;
            /** Format: int32 */
            min: number;
        };
        /** @description Of `rewards`, the points that are sure to be paid for a streak. */
        PointRules: {
            cycle: boolean;
            daily: number[];
            every: {
                [key: string]: number;
            };
            milestones: {
                [key: string]: number;
            };
        };
        /** @description What a make-up takes from the balances. A free one takes 0 of each. */
        Price: {
            /** Format: int32 */
            cards: number;
            /** Format: int32 */
            points: number;
        };
        /** @description What a rule gives. A file may write it as just a number of points. */
        Prize: {
            /** Format: int32 */
            cards: number;
            /** Format: int32 */
            freezes: number;
            items: components["schemas"]["Items"];
            points: components["schemas"]["PointRange"];
        };
        /** @description An error, as RFC 9457 describes. */
        Problem: {
            /** @description A stable name for programs to match on. */
            code: string;
            detail: string;
            /** Format: int32 */
            status: number;
            /** @description The status's phrase, in English or Chinese as `Accept-Language` asks. */
            title: string;
        };
        Purchase: {
            /** @description Its id in the catalog's `shop`. */
            offer: string;
            /**
             * Format: int32
             * @description The price that the user was shown. If it is another by now, nothing is charged.
             */
            price?: number | null;
        };
        /** @description Where a user stands among those with a name. */
        Ranking: {
            /** Format: int64 */
            rank: number;
            /** Format: int64 */
            value: number;
        };
        Rejected: {
            code: string;
            day: components["schemas"]["Day"];
            user: components["schemas"]["UserId"];
        };
        /** @example 07:30 */
        RemindAt: string;
        RepairReport: {
            /** @description What still differs. */
            differences: components["schemas"]["Difference"][];
            /** @description What differed, and no longer does. */
            mended: components["schemas"]["Difference"][];
            /** @description Pass this as `after` to go on. Null when every user has been compared. */
            next?: string | null;
            /** Format: int64 */
            users: number;
        };
        /** @description With neither field, everything that was set aside is sent again. */
        Resend: {
            endpoint?: string | null;
            /** @description An event's id. */
            event?: string | null;
        };
        Resent: {
            /** Format: int64 */
            queued: number;
        };
        Restore: {
            /** @description Reports what would happen, and stores nothing. */
            dry_run?: boolean | null;
            upload?: components["schemas"]["Upload"] | null;
            users: components["schemas"]["UserExport"][];
        };
        /** @description One part of a ledger that is too long for one request. */
        RestoreEvents: {
            /** @description Checks the events, and stores nothing. */
            dry_run?: boolean | null;
            events: components["schemas"]["Event"][];
            /**
             * Format: int32
             * @description How many events come before this part.
             */
            first: number;
            /** @description A name that the caller makes up, the same for each part. */
            upload: string;
            user: components["schemas"]["UserId"];
        };
        RestoreReport: {
            /** @description Users who were here already with other data. They are left as they are. */
            conflicts: components["schemas"]["UserId"][];
            /**
             * Format: int64
             * @description Users who were here already with the same days, settings and balances.
             */
            existing: number;
            /** Format: int64 */
            restored: number;
        };
        Retention: {
            /** @description Of those users, how many were checked that many days later. */
            retained: {
                [key: string]: number;
            };
            /** Format: int64 */
            users: number;
        };
        /** @description What a check-in or make-up earned. */
        Reward: {
            /** Format: int64 */
            cards: number;
            /** Format: int64 */
            freezes: number;
            items: components["schemas"]["Items"];
            milestones: number[];
            /** @description Which rule paid what. They add up to the amounts above. */
            parts: components["schemas"]["RewardPart"][];
            /**
             * Format: int64
             * @description All points earned, before any cost.
             */
            points: number;
        };
        /** @description What one rule paid. */
        RewardPart: {
            /** Format: int64 */
            cards?: number;
            /**
             * Format: int32
             * @description The length of the milestone or the lap, or the count that was reached.
             */
            days?: number | null;
            /** Format: int64 */
            freezes: number;
            items?: components["schemas"]["Items"];
            /** Format: int64 */
            points: number;
            rule: components["schemas"]["RewardRule"];
        };
        /**
         * @description A rule that pays, by its key in the configuration.
         * @enum {string}
         */
        RewardRule: "daily" | "milestones" | "every" | "earn_every" | "monthly" | "totals" | "boosts";
        /** @description Which prizes there are, and for what. */
        RewardRules: {
            /** @default false */
            cycle?: boolean;
            /**
             * @description The ladder.
             * @default [
             *       {
             *         "cards": 0,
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
            /** @default streak */
            daily_by?: components["schemas"]["DailyBy"];
            /** @default {} */
            every?: {
                [key: string]: components["schemas"]["Prize"];
            };
            /**
             * @default {
             *       "7": {
             *         "cards": 0,
             *         "freezes": 0,
             *         "items": {},
             *         "points": {
             *           "max": 50,
             *           "min": 50
             *         }
             *       },
             *       "30": {
             *         "cards": 0,
             *         "freezes": 0,
             *         "items": {},
             *         "points": {
             *           "max": 300,
             *           "min": 300
             *         }
             *       },
             *       "100": {
             *         "cards": 0,
             *         "freezes": 0,
             *         "items": {},
             *         "points": {
             *           "max": 1000,
             *           "min": 1000
             *         }
             *       },
             *       "365": {
             *         "cards": 0,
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
            /** @default {} */
            monthly?: {
                [key: string]: components["schemas"]["Prize"];
            };
            /** @default {} */
            totals?: {
                [key: string]: components["schemas"]["Prize"];
            };
        };
        RuleVersion: {
            /** @description A first version reaches back for ever, unless users lived by the product's defaults before. */
            after_defaults?: boolean;
            /** @description The named API key that made it. */
            api_key?: string | null;
            /** Format: date-time */
            at: string;
            by: components["schemas"]["Origin"];
            keys: {
                [key: string]: unknown;
            };
            /** @description `catalog`, or `tracks/` or `days-off/` and an id. */
            subject: string;
            /**
             * Format: int32
             * @description Each subject counts its own, from 1.
             */
            version: number;
        };
        /** @description The part of the configuration that decides outcomes. */
        Rules: {
            boosts?: components["schemas"]["DatedBoost"][];
            day_start: components["schemas"]["DayStart"];
            /**
             * Format: int32
             * @description With it, streaks count weeks.
             */
            days_per_week?: number | null;
            ends?: components["schemas"]["Day"] | null;
            freezes: components["schemas"]["FreezeRules"];
            /**
             * Format: int32
             * @description With it, a day is checked when its activities add up to so much.
             */
            goal?: number | null;
            /** Format: int32 */
            late_minutes?: number;
            make_up: components["schemas"]["MakeUpRules"];
            notices?: components["schemas"]["NoticeRules"];
            /** Format: int32 */
            pause_days_per_year?: number;
            points: components["schemas"]["PointRules"];
            rest_days?: components["schemas"]["Weekday"][];
            rewards?: components["schemas"]["RewardRules"];
            self_check_in: boolean;
            starts?: components["schemas"]["Day"] | null;
            title?: components["schemas"]["Title"] | null;
            track?: components["schemas"]["TrackId"];
            user_zones: boolean;
            week_start?: components["schemas"]["Weekday"];
            zone: string;
            /** Format: int32 */
            zone_changes_per_month: number;
        };
        /** @description What an export holds of the rules. */
        RulesExport: {
            /** @description Oldest first. */
            rules: components["schemas"]["RuleVersion"][];
        };
        Rung: {
            bonus?: components["schemas"]["Prize"] | null;
            /**
             * Format: int32
             * @description The streak, the month's count or the total, as `daily_by` says. On a weekly track, the
             *     week's count stands in for the streak.
             */
            count: number;
            prize: components["schemas"]["Prize"];
            /** @description It is behind the user, and will not be paid again. */
            reached: boolean;
        };
        RunningTrack: {
            ends?: components["schemas"]["Day"] | null;
            id: components["schemas"]["TrackId"];
            starts?: components["schemas"]["Day"] | null;
            title?: components["schemas"]["Title"] | null;
        };
        SettingsPatch: {
            day_start?: components["schemas"]["DayStart"] | null;
            /** @description Passes the month's limit on changes of zone and day start. It needs the API key. */
            force?: boolean | null;
            /** @description Keeps the user off every leaderboard, whatever their name. It needs the API key. */
            hidden_from_boards?: boolean | null;
            /** @description Null removes the name, and so does one with no visible character. */
            name?: string | null;
            remind_at?: components["schemas"]["RemindAt"] | null;
            zone?: string | null;
        };
        SharedStreakRequest: {
            since?: components["schemas"]["Day"] | null;
            /** @description `default` if left out. Its streaks must count days. */
            track?: string | null;
            users: components["schemas"]["UserId"][];
        };
        SharedStreakState: {
            /** Format: int32 */
            current: number;
            /** @description Those for whom the earliest of the users' todays is not in a run yet. */
            waiting_for: components["schemas"]["UserId"][];
        };
        State: {
            /** @description Under `/v1/me` only, for daybit's own calendar. Its content is not public. */
            basis?: string | null;
            boost?: components["schemas"]["Boost"] | null;
            /** Format: int64 */
            cards: number;
            checked_today: boolean;
            day_start: components["schemas"]["DayStart"];
            /** Format: int64 */
            freezes: number;
            /** @description Whether an operator keeps the user off the leaderboards. */
            hidden_from_boards: boolean;
            /** @description How many are held of each item. Those at 0 are left out. */
            items: components["schemas"]["Items"];
            last_checked?: components["schemas"]["Day"] | null;
            /**
             * Format: int64
             * @description The allowance left this month, plus cards.
             */
            make_ups_left: number;
            month: components["schemas"]["MonthState"];
            name?: string | null;
            /** Format: date-time */
            now: string;
            /**
             * Format: int32
             * @description How many days the user may still pause in this calendar year.
             */
            pause_days_left: number;
            /** @description Those that are not over yet, earliest first. */
            pauses: components["schemas"]["DayRange"][];
            /** Format: int64 */
            points: number;
            progress?: components["schemas"]["GoalProgress"] | null;
            remind_at?: components["schemas"]["RemindAt"] | null;
            streak: components["schemas"]["Streak"];
            today: components["schemas"]["Day"];
            /** Format: date-time */
            today_ends_at: string;
            track: components["schemas"]["TrackId"];
            upcoming: components["schemas"]["Upcoming"];
            user: components["schemas"]["UserId"];
            week?: components["schemas"]["WeekState"] | null;
            zone: string;
            /** @description Whether the user has a stored zone of their own. */
            zone_set: boolean;
        };
        /** @description A user's state, or the problem if what is stored about that one user is damaged. */
        StateAnswer: {
            /** @description Under `/v1/me` only, for daybit's own calendar. Its content is not public. */
            basis?: string | null;
            boost?: components["schemas"]["Boost"] | null;
            /** Format: int64 */
            cards?: number;
            checked_today?: boolean;
            code?: string;
            day_start?: components["schemas"]["DayStart"];
            detail?: string;
            /** Format: int64 */
            freezes?: number;
            /** @description Whether an operator keeps the user off the leaderboards. */
            hidden_from_boards?: boolean;
            /** @description How many are held of each item. Those at 0 are left out. */
            items?: components["schemas"]["Items"];
            last_checked?: components["schemas"]["Day"] | null;
            /**
             * Format: int64
             * @description The allowance left this month, plus cards.
             */
            make_ups_left?: number;
            month?: components["schemas"]["MonthState"];
            name?: string | null;
            /** Format: date-time */
            now?: string;
            /**
             * Format: int32
             * @description How many days the user may still pause in this calendar year.
             */
            pause_days_left?: number;
            /** @description Those that are not over yet, earliest first. */
            pauses?: components["schemas"]["DayRange"][];
            /** Format: int64 */
            points?: number;
            progress?: components["schemas"]["GoalProgress"] | null;
            remind_at?: components["schemas"]["RemindAt"] | null;
            streak?: components["schemas"]["Streak"];
            today?: components["schemas"]["Day"];
            /** Format: date-time */
            today_ends_at?: string;
            track?: components["schemas"]["TrackId"];
            upcoming?: components["schemas"]["Upcoming"];
            user: components["schemas"]["UserId"];
            week?: components["schemas"]["WeekState"] | null;
            zone?: string;
            /** @description Whether the user has a stored zone of their own. */
            zone_set?: boolean;
        };
        States: {
            states: components["schemas"]["StateAnswer"][];
        };
        StatesRequest: {
            month?: components["schemas"]["Month"] | null;
            /** @description `default` if left out. */
            track?: string | null;
            users: components["schemas"]["UserId"][];
        };
        /** @enum {string} */
        Status: "checked" | "made_up" | "frozen" | "excused" | "missed" | "open" | "future";
        StoredPause: {
            by: components["schemas"]["PausedBy"];
            days: components["schemas"]["DayRange"];
        };
        Streak: {
            /** Format: int32 */
            current: number;
            /** Format: int32 */
            longest: number;
            /**
             * Format: int32
             * @description The checked days, whatever the unit.
             */
            total: number;
            unit: components["schemas"]["StreakUnit"];
        };
        /**
         * @description What `current` and `longest` count.
         * @enum {string}
         */
        StreakUnit: "day" | "week";
        /** @description All that streaks need to know about the months before `until`. */
        Summary: {
            last_checked?: components["schemas"]["Day"] | null;
            /** Format: int32 */
            longest: number;
            /**
             * Format: int32
             * @description The length of the run that holds the last day, or the last whole week, before `until`.
             */
            open_run: number;
            /** Format: int32 */
            total: number;
            until: components["schemas"]["Month"];
            week?: components["schemas"]["WeekSummary"] | null;
        };
        TestClock: {
            /** Format: date-time */
            now: string;
        };
        /** @description Shows whether a receiver works. It is in no ledger, and about no user. */
        TestEvent: {
            /** Format: date-time */
            at: string;
            id: string;
            /** @enum {string} */
            type: "webhook.test";
            /** Format: int32 */
            version: number;
        };
        TestResult: {
            endpoint: string;
            /** @description Null if the endpoint took the event. */
            error?: string | null;
        };
        TestResults: {
            results: components["schemas"]["TestResult"][];
        };
        /** @example 20:00 */
        TimeOfDay: string;
        /** @description What users see a thing called. A file may give one text, or only one of the two languages. */
        Title: {
            en: string;
            zh: string;
        };
        Token: {
            /** Format: date-time */
            expires_at: string;
            token: string;
            /** @description Opens the user's calendar. */
            url: string;
        };
        TokenRequest: {
            /**
             * Format: int32
             * @description Seconds, up to 400 days. A day if left out.
             */
            expires_in?: number | null;
        };
        /** @description What belongs to a user in one track. The fields mean what they do for the default one. */
        TrackExport: {
            /** @description Towards the goals of the last few days. */
            activity?: components["schemas"]["DayAmount"][];
            /** Format: int32 */
            best_streak: number;
            days_off_seen?: components["schemas"]["DaysOffId"] | null;
            forgotten: components["schemas"]["Summary"];
            /** Format: int64 */
            freezes: number;
            last_today: components["schemas"]["Day"];
            make_ups: components["schemas"]["UsedInMonth"];
            months: components["schemas"]["MonthExport"][];
            pauses?: components["schemas"]["StoredPause"][];
            peaks?: components["schemas"]["Peaks"] | null;
        };
        /** @example default */
        TrackId: string;
        TrackList: {
            tracks: components["schemas"]["ListedTrack"][];
        };
        /** @description A user in every track that is running for them. */
        TrackStates: {
            states: components["schemas"]["State"][];
            /** @description One for each state, in the same order. */
            tracks: components["schemas"]["RunningTrack"][];
        };
        /** @description All that it takes to draw the reward strip and the month's prizes. No prize here is boosted. */
        Upcoming: {
            /**
             * Format: int32
             * @description Today's boosts together, rounded down. 100 for none.
             */
            boost_percent: number;
            daily_by: components["schemas"]["DailyBy"];
            /**
             * Format: int32
             * @description The checked days of today's month.
             */
            month_count: number;
            /** @description The prizes of today's month, fewest days first. */
            monthly: components["schemas"]["MonthPrize"][];
            /** @description Up to seven rungs of the ladder, with today's among them. */
            strip: components["schemas"]["Rung"][];
            /**
             * Format: int32
             * @description The `count` of today's rung, whether or not today is checked yet.
             */
            today: number;
        };
        Upload: {
            /**
             * Format: int64
             * @description How many events its parts hold together.
             */
            events: number;
            id: string;
        };
        UsedInMonth: {
            month: components["schemas"]["Month"];
            /** Format: int32 */
            used: number;
        };
        /** @description A board as one user sees it: only users with a name, and nobody's id. */
        UserBoard: {
            entries: components["schemas"]["NamedEntry"][];
            place?: components["schemas"]["Ranking"] | null;
        };
        /** @description All that is stored about one user, and one line of an export. */
        UserExport: {
            /** @description Towards the goals of the last few days. */
            activity?: components["schemas"]["DayAmount"][];
            balances: components["schemas"]["Amounts"];
            /**
             * Format: int32
             * @description Milestones up to this length are used up.
             */
            best_streak: number;
            boost?: components["schemas"]["Boost"] | null;
            day_start?: components["schemas"]["DayStart"] | null;
            days_off_seen?: components["schemas"]["DaysOffId"] | null;
            events: components["schemas"]["Event"][];
            forgotten: components["schemas"]["Forgotten"];
            /** @description Left out unless it is true. */
            hidden_from_boards?: boolean;
            /** @description Today as of the last write. */
            last_today: components["schemas"]["Day"];
            make_ups: components["schemas"]["UsedInMonth"];
            months: components["schemas"]["MonthExport"][];
            name?: string | null;
            pauses?: components["schemas"]["StoredPause"][];
            peaks?: components["schemas"]["Peaks"] | null;
            /** @description How often each offer was bought. */
            purchases?: {
                [key: string]: components["schemas"]["UsedInMonth"];
            };
            remind_at?: components["schemas"]["RemindAt"] | null;
            /** @description Those other than the default one, which the fields above are about. */
            tracks?: {
                [key: string]: components["schemas"]["TrackExport"];
            };
            user: components["schemas"]["UserId"];
            /**
             * Format: int32
             * @description The version of this format: 1.
             */
            version: number;
            zone?: string | null;
            zone_changes: components["schemas"]["UsedInMonth"];
        };
        /** @description Case-sensitive, 1 to 128 bytes, and not `.` or `..`. In a request, a JSON integer stands for its digits. */
        UserId: string;
        UserPage: {
            /** @description Pass this as `after`, even if the page is short. Null on the last page. */
            next?: string | null;
            users: components["schemas"]["State"][];
        };
        VerifyReport: {
            differences: components["schemas"]["Difference"][];
            /** @description Pass this as `after` to go on. Null when every user has been compared. */
            next?: string | null;
            /** Format: int64 */
            users: number;
        };
        VersionList: {
            /** @description Oldest first. */
            versions: components["schemas"]["ListedVersion"][];
        };
        WeekRule: {
            /**
             * Format: int32
             * @description The checked days that meet a week.
             */
            goal: number;
            start: components["schemas"]["Weekday"];
        };
        /** @description Today's week. */
        WeekState: {
            /**
             * Format: int32
             * @description Its checked days.
             */
            count: number;
            from: components["schemas"]["Day"];
            /** Format: int32 */
            goal: number;
            to: components["schemas"]["Day"];
        };
        /** @description What a summary knows of weeks. */
        WeekSummary: {
            /** @description The days that it holds of a week which ends after it. */
            begun: components["schemas"]["DayCount"];
            rule: components["schemas"]["WeekRule"];
        };
        /** @example sat */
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
            /** @description Alive */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description A problem */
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
            /** @description The metrics */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem */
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
            /** @description Ready */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description A problem */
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
                /** @description The `next` of the page before. The first page if left out. */
                after?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What was done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ArchiveReport"];
                };
            };
            /** @description A problem */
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
            /** @description The catalog */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalog"];
                };
            };
            /** @description A problem */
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
                /** @description The `ETag` that was read */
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
            /** @description The catalog */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Catalog"];
                };
            };
            /** @description A problem */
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
            /** @description The versions */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionList"];
                };
            };
            /** @description A problem */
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
            /** @description The results */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BatchResults"];
                };
            };
            /** @description A problem */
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
            /** @description The days off */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DaysOffList"];
                };
            };
            /** @description A problem */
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
            /** @description A repeat */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeclaredDaysOff"];
                };
            };
            /** @description Declared */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DeclaredDaysOff"];
                };
            };
            /** @description A problem */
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
                id: components["schemas"]["DaysOffId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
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
                /** @description The `next` of the page before. The first page if left out. */
                after?: string;
                /** @description 100 if left out. */
                limit?: number;
                /**
                 * @description Only events of these types, with commas between them.
                 * @example day.checked,day.made_up
                 */
                type?: string;
                /** @description Only events whose `at` is in this second or later. */
                from?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of events */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventPage"];
                };
            };
            /** @description A problem */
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
                /** @description The `next` of the page before. The first page if left out. */
                after?: string;
                /** @description `last_write` if left out. */
                as_of?: "last_write" | "now";
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of users */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ExportPage"];
                };
            };
            /** @description A problem */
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
            /** @description The versions */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RulesExport"];
                };
            };
            /** @description A problem */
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
            /** @description What was done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReport"];
                };
            };
            /** @description A problem */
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
                /** @description `current` if left out. */
                by?: components["schemas"]["Board"];
                /** @description 100 if left out. */
                limit?: number;
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The entries */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Leaderboard"];
                };
            };
            /** @description A problem */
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
                /** @description Today's month if left out. */
                month?: components["schemas"]["Month"];
                /** @description A hint: used only if the user has no zone yet. */
                zone?: string;
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
            /** @description Nothing of the user is left */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /** @description Kept per user for 24 hours, and an activity's for 72 */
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
            /** @description It did not, or it is a repeat */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description It checked the day */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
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
            /** @description A repeat */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description Checked in */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                day: components["schemas"]["Day"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The day */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DayState"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserExport"];
                };
            };
            /** @description A problem */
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
                /** @description `current` if left out. */
                by?: components["schemas"]["Board"];
                /** @description 100 if left out. */
                limit?: number;
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The entries, and the place */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserBoard"];
                };
            };
            /** @description A problem */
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
                /** @description The `next` of the page before. The first page if left out. */
                after?: string;
                /** @description 100 if left out. */
                limit?: number;
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of events */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventPage"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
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
            /** @description A repeat, or a dry run */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description Made up */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description A problem */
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
                from: components["schemas"]["Month"];
                to: components["schemas"]["Month"];
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The months */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Months"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                from: components["schemas"]["Day"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /** @description Kept per user for 24 hours, and an activity's for 72 */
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description Today's month if left out. */
                month?: components["schemas"]["Month"];
                /** @description A hint: used only if the user has no zone yet. */
                zone?: string;
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The states */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrackStates"];
                };
            };
            /** @description A problem */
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Operations"];
                };
            };
            /** @description A problem */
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
                /** @description The `next` of the page before. The first page if left out. */
                after?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What was done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RepairReport"];
                };
            };
            /** @description A problem */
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
            /** @description What was done */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RestoreReport"];
                };
            };
            /** @description A problem */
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
            /** @description Kept for 24 hours */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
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
            query?: never;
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
            /** @description They are here */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The rules */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Rules"];
                };
            };
            /** @description A problem */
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
            /** @description The states */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["States"];
                };
            };
            /** @description A problem */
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
                from: components["schemas"]["Day"];
                to: components["schemas"]["Day"];
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The counts */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Active"];
                };
            };
            /** @description A problem */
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
                from: components["schemas"]["Day"];
                to: components["schemas"]["Day"];
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The counts */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Headcounts"];
                };
            };
            /** @description A problem */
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
            /** @description The days */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GroupDays"];
                };
            };
            /** @description A problem */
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
                from: components["schemas"]["Day"];
                to: components["schemas"]["Day"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The gross sums */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Finances"];
                };
            };
            /** @description A problem */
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
                day: components["schemas"]["Day"];
                /** @description Up to 100 numbers of days later. `1,7,30` if left out. */
                days?: string;
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The counts */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Retention"];
                };
            };
            /** @description A problem */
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
            /** @description The streak */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SharedStreakState"];
                };
            };
            /** @description A problem */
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
            /** @description Set */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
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
            /** @description The tracks */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrackList"];
                };
            };
            /** @description A problem */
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
                id: components["schemas"]["TrackId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The keys */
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
            /** @description A problem */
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
                /** @description The `ETag` that was read */
                "If-Match"?: string;
            };
            path: {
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
            /** @description Changed, or the same already */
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
            /** @description Made */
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
            /** @description A problem */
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
                id: components["schemas"]["TrackId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The versions */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VersionList"];
                };
            };
            /** @description A problem */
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
                /** @description Only users whose name holds this text, in any letter case. */
                name?: string;
                /** @description Only users who have, or have not, checked their own today. */
                checked_today?: boolean;
                /** @description Only users whose current streak is at least this long. */
                min_streak?: number;
                /** @description The `next` of the page before. The first page if left out. */
                after?: string;
                /** @description 100 if left out. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of users */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserPage"];
                };
            };
            /** @description A problem */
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
                /** @description Today's month if left out. */
                month?: components["schemas"]["Month"];
                /** @description A hint: used only if the user has no zone yet. */
                zone?: string;
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nothing of the user is left */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /** @description Kept per user for 24 hours, and an activity's for 72 */
                "Idempotency-Key": string;
            };
            path: {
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
            /** @description It did not, or it is a repeat */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description It checked the day */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /** @description Kept per user for 24 hours, and an activity's for 72 */
                "Idempotency-Key": string;
            };
            path: {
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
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
            /** @description A repeat */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description Checked in */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                user: components["schemas"]["UserId"];
                day: components["schemas"]["Day"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The day */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DayState"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                user: components["schemas"]["UserId"];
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
            /** @description The state, with the day's month */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserExport"];
                };
            };
            /** @description A problem */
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
                /** @description `current` if left out. */
                by?: components["schemas"]["Board"];
                /** @description 100 if left out. */
                limit?: number;
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The entries, and the place */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UserBoard"];
                };
            };
            /** @description A problem */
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
                /** @description The `next` of the page before. The first page if left out. */
                after?: string;
                /** @description 100 if left out. */
                limit?: number;
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of events */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EventPage"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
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
            /** @description A repeat, or a dry run */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description Made up */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Outcome"];
                };
            };
            /** @description A problem */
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
                from: components["schemas"]["Month"];
                to: components["schemas"]["Month"];
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The months */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Months"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                user: components["schemas"]["UserId"];
                from: components["schemas"]["Day"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header: {
                /** @description Kept per user for 24 hours, and an activity's for 72 */
                "Idempotency-Key": string;
            };
            path: {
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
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
            /** @description The state */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["State"];
                };
            };
            /** @description A problem */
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
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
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
            /** @description The token */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Token"];
                };
            };
            /** @description A problem */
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
                /** @description Today's month if left out. */
                month?: components["schemas"]["Month"];
                /** @description A hint: used only if the user has no zone yet. */
                zone?: string;
                /** @description `default` if left out. */
                track?: components["schemas"]["TrackId"];
            };
            header?: never;
            path: {
                user: components["schemas"]["UserId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The states */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrackStates"];
                };
            };
            /** @description A problem */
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
                /** @description The `next` of the page before. The first page if left out. */
                after?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The differences */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["VerifyReport"];
                };
            };
            /** @description A problem */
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
                /** @description The `next` of the page before. The first page if left out. */
                after?: string;
                /** @description 100 if left out. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of them */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailedDeliveries"];
                };
            };
            /** @description A problem */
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
                /** @description The `next` of the page before. The first page if left out. */
                after?: string;
                /** @description 100 if left out. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of them */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FailedDeliveries"];
                };
            };
            /** @description A problem */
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
            /** @description How many */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resent"];
                };
            };
            /** @description A problem */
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
            /** @description How many of them had failed */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Resent"];
                };
            };
            /** @description A problem */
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
            /** @description What each endpoint did */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TestResults"];
                };
            };
            /** @description A problem */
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
            /** @description The event is taken */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description It has failed. A redirect is not followed */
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
            /** @description The event is taken */
            "2XX": {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description It has failed. A redirect is not followed */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
        };
    };
}
