import { useSearchParams } from "@solidjs/router";

/** One value in the address's query, so that a view can be reloaded and linked to. */
export function useQueryValue<Value extends string = string>(name: string, allowed?: readonly Value[]) {
  const [query, setQuery] = useSearchParams();
  const value = () => {
    const given = [query[name]].flat()[0] || undefined;
    return allowed ? allowed.find((one) => one === given) : (given as Value | undefined);
  };
  return [value, (next: string | undefined) => setQuery({ [name]: next || undefined }, { replace: true })] as const;
}
