// Small applications on libraries from npm. Each builds a view, changes it and has it laid out.
const { each, prose } = require('../harness/content.cjs');

const using = (file) => () => `<main></main><script src="/npm/${file}"></script>`;

exports.script = {
  'vue': {
    size: 200, markup: using('vue/dist/vue.global.prod.js'),
    run: async (n) => {
      const rows = Vue.ref(range(n).map((id) => ({ id, done: false })));
      Vue.createApp({ setup: () => ({ rows }), template: `<ul><li v-for="row in rows" :key="row.id" :class="{ done: row.done }">
        <input type=checkbox v-model="row.done"> Task {{ row.id }} <button @click="row.done = true">Finish</button></li></ul>` }).mount('main');
      for (const change of [() => rows.value.forEach((row) => row.done = row.id % 3 === 0), () => rows.value.reverse()]) {
        document.body.offsetHeight;
        change();
        await Vue.nextTick();
      }
      return [document.querySelectorAll('.done :checked').length, document.body.offsetHeight > 0];
    },
  },
  'preact': {
    size: 200, markup: using('preact/dist/preact.umd.js'),
    run: (n) => range(4).map((turn) => {
      const { h, render } = preact;
      render(h('table', null, h('tbody', null, range(n).filter((id) => id % 5 !== turn).map((id) =>
        h('tr', { key: id, onClick() {} }, h('td', null, id), h('td', { style: { color: id % 4 === turn ? 'red' : 'black' } }, `Item ${id}`),
          h('td', null, id % 10 ? 'open' : `turn ${turn}`))))), document.querySelector('main'));
      return document.body.offsetHeight > 0 && document.querySelector('main').textContent.length;
    }),
  },
  'jquery': {
    size: 200, markup: using('jquery/dist/jquery.min.js'),
    run: (n) => {
      let clicks = 0;
      for (const i of range(n)) $('<div class=row>').append($('<a>').text(`Link ${i}`).data('id', i)).appendTo('main');
      $('main').on('click', '.row a', () => clicks++).find('.row:odd').addClass('odd').css({ padding: 4 }).find('a').trigger('click');
      $('.odd').hide();
      return [clicks, $('.row:visible').length];
    },
  },
  'd3': {
    size: 300, markup: using('d3/dist/d3.min.js'),
    run: (n) => {
      const svg = d3.select('main').append('svg').attr('width', 780).attr('height', 580);
      const x = d3.scaleLinear([0, n], [0, 780]);
      svg.append('g').call(d3.axisBottom(x));
      return range(4).map((turn) => {
        svg.selectAll('circle').data(range(n)).join('circle').attr('cx', x).attr('cy', (i) => i * (turn + 7) % 500).attr('r', 3)
          .style('fill', (i) => d3.interpolateViridis(i / n));
        return svg.node().getBBox().height > 400;
      });
    },
  },
  'katex': {
    size: 20, markup: () => `<link rel=stylesheet href=/npm/katex/dist/katex.min.css>${using('katex/dist/katex.min.js')()}`,
    run: (n) => {
      for (const i of range(n)) katex.render(`\\sum_{k=${i}}^n \\frac{x_k^2}{\\sqrt{1 + k}} \\le \\int_0^${i} f(t)\\,dt`, add('p'), { output: 'html' });
      return document.body.offsetHeight > 0 && document.querySelectorAll('span').length;
    },
  },
  'markdown': {
    size: 50,
    markup: (n) => `${using('marked/marked.min.js')()}<template>${
      each(n, (i) => `## ${prose(3, i)}\n\n${prose(50, i)}*so* \`code\`\n\n- ${prose(5, i)}\n- [link](#${i})\n\n`)}</template>`,
    run: () => range(3).map((turn) => {
      document.querySelector('main').innerHTML = marked.parse(`# Draft ${turn}\n${document.querySelector('template').content.textContent}`);
      return document.body.offsetHeight > 0 && document.links.length;
    }),
  },
};
