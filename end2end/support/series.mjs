/** A device's series of notes, written straight to the server's sync route. */
export class Series {
  /** The last that the server has acknowledged. */
  position = 0;

  constructor(replica) {
    this.replica = replica;
  }

  idAt(position) {
    return position === 0 ? '' : position.toString(16).padStart(24, '0');
  }

  textAt(position) {
    return `月色 ${position} `.repeat(20);
  }

  async append(call, count) {
    const { replica, position } = this;
    const change = (at) => ({ id: this.idAt(at), collection: 'notes', record: this.idAt(at), fields: { text: this.textAt(at) } });
    const changes = Array.from({ length: count }, (_, index) => change(position + index + 1));
    const response = await call('sync/append', { runs: [{ after: { replica, position, change: this.idAt(position) }, changes }] });
    if (response.ok) this.position += count;
    return response;
  }
}
