<script setup lang="ts">
import "daybit/vue";
</script>

<template>
  <daybit-calendar
    token="TOKEN"
    track="spring"
    lang="zh"
    theme="dark"
    week-start="6"
    hidden
    class="wide"
    :style="{ '--daybit-accent': '#0b63ce' }"
    @daybit-check-in="(event) => event.detail.state.streak.current satisfies number"
    @daybit-make-up="(event) => event.detail.cost satisfies number"
    @daybit-problem="(event) => event.detail.code satisfies string"
  />

  <!-- @vue-expect-error: there is no such theme -->
  <daybit-calendar theme="blue" />
  <!-- @vue-expect-error: there is no such language -->
  <daybit-calendar lang="fr" />
  <!-- @vue-expect-error: Sunday is 6 -->
  <daybit-calendar :week-start="7" />
  <!-- @vue-expect-error: there is no such event -->
  <daybit-calendar @daybit-checked="() => {}" />
  <!-- @vue-expect-error: a problem has no state -->
  <daybit-calendar @daybit-problem="(event) => event.detail.state" />
</template>
